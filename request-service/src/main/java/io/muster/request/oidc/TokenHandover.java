package io.muster.request.oidc;

import io.quarkus.oidc.AuthorizationCodeTokens;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.TokenStateManager;
import io.quarkus.security.AuthenticationFailedException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.Cookie;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Alternative;
import jakarta.inject.Singleton;
import java.util.Optional;

/**
 * Passes tokens between Quarkus and the console's sessions, within one request. Quarkus would keep them in a cookie of its own, and a copy of
 * that would still work after sign-out.
 */
@Singleton
@Alternative
@Priority(1)
class TokenHandover implements TokenStateManager {
    private static final String COOKIE = "q_session_" + OidcTenant.CONSOLE;
    private static final String NO_CONTENT = "-";
    private static final String OFFERED = TokenHandover.class.getName() + ".offered";
    private static final String ISSUED = TokenHandover.class.getName() + ".issued";

    /** Quarkus asks for a session's tokens only if the request has its cookie. */
    static void offer(RoutingContext call, SessionTokens tokens) {
        dropCookie(call);
        call.response().addCookie(Cookie.cookie(COOKIE, NO_CONTENT));
        call.put(OFFERED, new AuthorizationCodeTokens(tokens.id(), tokens.access(), tokens.refresh()));
    }

    /** The tokens that Quarkus has got from the issuer during this request, and has checked. */
    static Optional<SessionTokens> issued(RoutingContext call) {
        return Optional.ofNullable(call.get(ISSUED));
    }

    /** Keeps Quarkus's session cookie from the browser. */
    static void dropCookie(RoutingContext call) {
        call.response().removeCookies(COOKIE, false);
    }

    @Override
    public Uni<String> createTokenState(
            RoutingContext call,
            OidcTenantConfig tenant,
            AuthorizationCodeTokens tokens,
            OidcRequestContext<String> blocking) {
        call.put(ISSUED, new SessionTokens(tokens.getAccessToken(), tokens.getIdToken(), tokens.getRefreshToken()));
        return Uni.createFrom().item(NO_CONTENT);
    }

    @Override
    public Uni<AuthorizationCodeTokens> getTokens(
            RoutingContext call,
            OidcTenantConfig tenant,
            String cookie,
            OidcRequestContext<AuthorizationCodeTokens> blocking) {
        AuthorizationCodeTokens offered = call.get(OFFERED);
        return offered == null
                ? Uni.createFrom().failure(new AuthenticationFailedException())
                : Uni.createFrom().item(offered);
    }

    @Override
    public Uni<Void> deleteTokens(
            RoutingContext call, OidcTenantConfig tenant, String cookie, OidcRequestContext<Void> blocking) {
        return Uni.createFrom().voidItem();
    }
}
