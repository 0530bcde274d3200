package io.muster.request.oidc;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.text.Texts;
import io.muster.web.Identity;
import io.muster.web.Issuer;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.OIDCException;
import io.quarkus.oidc.TenantIdentityProvider;
import io.quarkus.security.identity.SecurityIdentity;
import io.smallrye.mutiny.TimeoutException;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.regex.Pattern;
import org.eclipse.microprofile.jwt.JsonWebToken;

/** Quarkus checks a token's signature, issuer, audience and expiry. Its roles then say what it may do. */
@Singleton
class OidcIssuer implements Issuer {

    private static final Pattern JWT = Pattern.compile("[\\w-]+\\.[\\w-]+\\.[\\w-]+");
    private static final int MAX_NAME = 200;

    private final OidcSettings settings;
    private final Instance<TenantIdentityProvider> verifier;
    private final Vertx vertx;

    OidcIssuer(OidcSettings settings, Instance<TenantIdentityProvider> verifier, Vertx vertx) {
        this.settings = settings;
        this.verifier = verifier;
        this.vertx = vertx;
    }

    @Override
    public CompletionStage<Optional<Identity>> identify(String token) {
        if (settings.issuer().isEmpty() || !JWT.matcher(token).matches()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return OwnContext.<SecurityIdentity>run(
                        vertx, () -> verifier.get().authenticate(new AccessTokenCredential(token)))
                .ifNoItem()
                .after(OidcTenant.TIMEOUT.multipliedBy(2))
                .fail()
                .subscribeAsCompletionStage()
                .handle((identity, failure) -> failure == null ? caller(identity) : refused(failure));
    }

    private Optional<Identity> caller(SecurityIdentity identity) {
        boolean mayWrite = identity.hasRole(settings.writerRole());
        boolean mayRead =
                mayWrite || settings.readerRole().map(identity::hasRole).orElse(true);
        // The prefix keeps an issuer's user from passing as a token in a file.
        String name = "oidc:" + Texts.line(identity.getPrincipal().getName(), MAX_NAME);
        if (!mayRead) {
            throw Problem.Kind.FORBIDDEN.exception(Texts.quoted(name) + " has no role that may use Muster.");
        }
        Set<String> groups = new HashSet<>(identity.getRoles());
        if (identity.getPrincipal() instanceof JsonWebToken token) {
            groups.addAll(requireNonNullElse(token.getGroups(), Set.of()));
        }
        return Optional.of(new Identity(name, mayWrite, Set.copyOf(groups)));
    }

    private static Optional<Identity> refused(Throwable failure) {
        if (failure instanceof OIDCException || failure instanceof TimeoutException) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "The OIDC issuer does not answer, so its tokens cannot be checked. Try again.");
        }
        return Optional.empty();
    }
}
