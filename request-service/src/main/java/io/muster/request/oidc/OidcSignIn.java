package io.muster.request.oidc;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.web.PageRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.quarkus.security.AuthenticationRedirectException;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticator;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jboss.logging.Logger;

/**
 * Runs Quarkus's authorization code flow, and its renewal of tokens, when the console asks. Quarkus guards no route itself, since a visitor may
 * as well have a token from a file. Each step blocks, and throws a {@link ProblemException} that can be shown to the visitor.
 */
@Singleton
public class OidcSignIn {
    public static final String START = PageRequest.SIGN_IN + "/oidc";
    public static final String CALLBACK = PageRequest.SIGN_IN + "/callback";
    public static final Duration LONGEST_STEP = Duration.ofSeconds(10);

    private static final Logger LOG = Logger.getLogger(OidcSignIn.class);
    private static final String TENANT_ATTRIBUTE = "tenant-id";

    /** An issuer that hangs must leave the server threads for everybody else. */
    private final Semaphore turns = new Semaphore(32);

    private final Optional<ConsoleClient> client;
    private final Instance<HttpAuthenticator> quarkus;
    private final Instance<IssuerProbe> probe;

    /** {@code next} is as the visitor gave it at the start, and so still to be checked. */
    public record Finished(SessionTokens tokens, String next) {}

    OidcSignIn(OidcSettings settings, Instance<HttpAuthenticator> quarkus, Instance<IssuerProbe> probe) {
        client = ConsoleClient.of(settings);
        this.quarkus = quarkus;
        this.probe = probe;
    }

    public static ProblemException noAnswer() {
        return Problem.Kind.UNAVAILABLE.exception(
                "The OIDC issuer does not answer. Try again, or sign in with a token at `" + PageRequest.SIGN_IN
                        + "`.");
    }

    /** Empty unless sign-in at the issuer is switched on. */
    public Optional<PageRequest.IssuerLink> link(String next) {
        return client.map(known -> known.link(next));
    }

    public boolean returnsOverHttps() {
        return client.filter(ConsoleClient::isHttps).isPresent();
    }

    /** The issuer's address to send the visitor to. The response gets a cookie with the state, the nonce and the PKCE verifier. */
    public String start(RoutingContext call) {
        requireOn();
        try {
            return run(call, flow -> probe.get().answers().chain(() -> flow.getChallenge(call)))
                    .getHeaders()
                    .values()
                    .iterator()
                    .next();
        } catch (RuntimeException e) {
            throw logged("sign-in", e).toProblem();
        }
    }

    /** For the request with which the visitor comes back. */
    public Finished finish(RoutingContext call) {
        requireOn();
        String error = call.queryParams().get("error");
        if (error != null) {
            throw Problem.Kind.UNAUTHORIZED.exception("The OIDC issuer has not signed you in"
                    + (error.matches(FlowFailure.ERROR_CODE) ? ": `" + error + "`." : "."));
        }
        try {
            run(call, flow -> flow.attemptAuthentication(call));
        } catch (AuthenticationRedirectException backToStart) {
            // This is how Quarkus reports success. The address is that of the first request.
            return new Finished(
                    TokenHandover.issued(call).orElseThrow(),
                    new QueryStringDecoder(backToStart.getRedirectUri())
                            .parameters()
                            .getOrDefault("next", List.of("/"))
                            .get(0));
        } catch (RuntimeException e) {
            throw logged("sign-in", e).toProblem();
        }
        throw Problem.Kind.UNAUTHORIZED.exception(
                "This sign-in is used up, took too long, or was not begun in this browser. Start again.");
    }

    /** New tokens for expired ones, or empty if the issuer no longer vouches for the visitor. */
    public Optional<SessionTokens> renew(RoutingContext call, SessionTokens expired) {
        if (client.isEmpty()) {
            return Optional.empty();
        }
        try {
            run(call, flow -> {
                TokenHandover.offer(call, expired);
                return flow.attemptAuthentication(call);
            });
        } catch (RuntimeException e) {
            FlowFailure failure = logged("renewal", e);
            if (!failure.isFinal()) {
                throw failure.toProblem();
            }
        }
        return TokenHandover.issued(call);
    }

    private void requireOn() {
        if (client.isEmpty()) {
            throw Problem.Kind.NOT_FOUND.exception("Sign-in with OIDC is not set up here.");
        }
    }

    private <T> T run(RoutingContext call, Function<HttpAuthenticator, Uni<T>> step) {
        if (!turns.tryAcquire()) {
            throw noAnswer();
        }
        try {
            call.put(TENANT_ATTRIBUTE, OidcTenant.CONSOLE);
            return OwnContext.<T>run(call.vertx(), () -> step.apply(quarkus.get()))
                    .await()
                    .atMost(LONGEST_STEP);
        } finally {
            turns.release();
            TokenHandover.dropCookie(call);
        }
    }

    /** A session that has run out at the issuer is nothing for an operator to look into. */
    private static FlowFailure logged(String step, RuntimeException cause) {
        FlowFailure failure = FlowFailure.of(cause);
        LOG.logf(
                failure.isFinal() ? Logger.Level.INFO : Logger.Level.WARN,
                "An OIDC %s failed: %s",
                step,
                failure.reason());
        return failure;
    }
}
