package io.muster.request.console;

import io.muster.core.spec.Vault;
import io.muster.request.oidc.OidcSignIn;
import io.muster.request.oidc.SessionTokens;
import io.muster.web.Caller;
import io.muster.web.PageRequest.Viewer;
import io.muster.web.Tokens;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sign-ins and their cookie. A session stands for its token, which is checked again at every request. */
@Singleton
class Sessions {
    private static final String COOKIE = "muster-session";
    private static final int COOKIE_BYTES = 32;
    private static final Pattern COOKIE_VALUE = Pattern.compile("[0-9a-f]{64}");
    private static final String BEARER = "Bearer ";

    private final SecureRandom random = new SecureRandom();
    private final SessionTable table;
    private final Tokens tokens;
    private final Renewals renewals;
    private final OidcSignIn issuer;

    Sessions(SessionTable table, Tokens tokens, Renewals renewals, OidcSignIn issuer) {
        this.table = table;
        this.tokens = tokens;
        this.renewals = renewals;
        this.issuer = issuer;
    }

    /** {@code csrf} is as in {@link Viewer}. */
    record Visitor(Caller caller, @Nullable String csrf) {
        Viewer viewer() {
            return new Viewer(
                    caller.name(), caller.mayWrite(), csrf, !caller.rights().isUnlimited());
        }
    }

    /** A bearer token in place of a session may only read, as a script or a wall display does. */
    Optional<Visitor> visitor(RoutingContext call) {
        return vault(call)
                .flatMap(vault -> find(call, vault))
                .or(() -> Optional.ofNullable(call.request().getHeader("Authorization"))
                        .filter(header -> header.startsWith(BEARER))
                        .flatMap(header -> tokens.identify(header.substring(BEARER.length())))
                        .map(caller -> new Visitor(new Caller(caller.name(), false, caller.rights()), null)));
    }

    /** What the forms of this cookie's session carry, whether or not its token is still good. */
    Optional<String> csrf(RoutingContext call) {
        return vault(call).map(Sessions::csrfOf);
    }

    /** The {@code Set-Cookie} header of a new session, or empty if the token is not valid. */
    Optional<String> begin(RoutingContext call, SessionTokens held) {
        return tokens.identify(held.access()).map(caller -> {
            byte[] secret = new byte[COOKIE_BYTES];
            random.nextBytes(secret);
            String cookie = HexFormat.of().formatHex(secret);
            table.add(new Vault(cookie), caller.name(), held);
            vault(call).ifPresent(table::delete);
            return setCookie(call, cookie, SessionTable.LIFETIME);
        });
    }

    /** The {@code Set-Cookie} header that clears the cookie. */
    String end(RoutingContext call) {
        vault(call).ifPresent(table::delete);
        return setCookie(call, "", Duration.ZERO);
    }

    private Optional<Visitor> find(RoutingContext call, Vault vault) {
        return table.find(vault)
                .flatMap(held -> tokens.identify(held.access())
                        .or(() -> renewals.renew(call, vault, held)
                                .flatMap(renewed -> tokens.identify(renewed.access()))))
                .map(caller -> new Visitor(caller, csrfOf(vault)));
    }

    private static String csrfOf(Vault vault) {
        return vault.fingerprint("csrf");
    }

    private static Optional<Vault> vault(RoutingContext call) {
        return Optional.ofNullable(call.request().getCookie(COOKIE))
                .map(cookie -> cookie.getValue())
                .filter(COOKIE_VALUE.asMatchPredicate())
                .map(Vault::new);
    }

    /**
     * Lax, so that a link in an alert opens signed in. A form's {@code Origin} shows TLS even where a proxy ends it. A visitor who returns from
     * the issuer sends none.
     */
    private String setCookie(RoutingContext call, String value, Duration lifetime) {
        String origin = call.request().getHeader("Origin");
        boolean secure =
                call.request().isSSL() || (origin == null ? issuer.returnsOverHttps() : origin.startsWith("https:"));
        return COOKIE + "=" + value + "; Path=/; Max-Age=" + lifetime.toSeconds() + "; HttpOnly; SameSite=Lax"
                + (secure ? "; Secure" : "");
    }
}
