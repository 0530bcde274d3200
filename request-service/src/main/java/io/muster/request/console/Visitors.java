package io.muster.request.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.web.Caller;
import io.muster.web.RateLimit;
import io.muster.web.Tokens;
import io.muster.web.console.Visit;
import io.vertx.core.http.Cookie;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Optional;

/** Says who is behind a request to the console. */
@Singleton
class Visitors {
    private static final String COOKIE = "muster-session";
    private static final String BEARER = "Bearer ";

    private final Sessions sessions;
    private final Tokens tokens;
    private final RateLimit rateLimit;

    Visitors(Sessions sessions, Tokens tokens, RateLimit rateLimit) {
        this.sessions = sessions;
        this.tokens = tokens;
        this.rateLimit = rateLimit;
    }

    /** A bearer token in place of a session may look, as a script or a wall display does, and no more. */
    Optional<Visit.Viewer> viewer(RoutingContext call) {
        Optional<Visit.Viewer> viewer = sessions.find(cookie(call))
                .or(() -> Optional.ofNullable(call.request().getHeader("Authorization"))
                        .filter(header -> header.startsWith(BEARER))
                        .flatMap(header -> tokens.identify(header.substring(BEARER.length())))
                        .map(caller -> new Visit.Viewer(caller.name(), false, null)));
        viewer.ifPresent(known -> rateLimit.admit(caller(known)));
        return viewer;
    }

    static Caller caller(Visit.Viewer viewer) {
        return new Caller(viewer.name(), viewer.mayWrite());
    }

    /** Refuses a form that did not come from one of this session's pages. */
    static void requireOwnForm(Visit.Viewer viewer, Form form) {
        String expected = viewer.csrf();
        if (expected == null
                || !MessageDigest.isEqual(
                        expected.getBytes(UTF_8), form.text("csrf").getBytes(UTF_8))) {
            throw Problem.Kind.FORBIDDEN.exception(
                    "This form is not from your current session. Nothing was changed; reload the page and try again.");
        }
    }

    /** The {@code Set-Cookie} header of a new session, or empty if the token is not valid. */
    Optional<String> signIn(RoutingContext call, String token) {
        return sessions.begin(token).map(cookie -> {
            sessions.end(cookie(call));
            return setCookie(call, cookie, Sessions.LIFETIME);
        });
    }

    /** The {@code Set-Cookie} header that clears the cookie. */
    String signOut(RoutingContext call) {
        sessions.end(cookie(call));
        return setCookie(call, "", Duration.ZERO);
    }

    private static String cookie(RoutingContext call) {
        Cookie cookie = call.request().getCookie(COOKIE);
        return cookie == null ? "" : cookie.getValue();
    }

    /** Lax, so that a link in an alert opens signed in. {@code Origin} tells of TLS even where a proxy ends it. */
    private static String setCookie(RoutingContext call, String value, Duration lifetime) {
        boolean secure = call.request().isSSL()
                || requireNonNullElse(call.request().getHeader("Origin"), "").startsWith("https:");
        return COOKIE + "=" + value + "; Path=/; Max-Age=" + lifetime.toSeconds() + "; HttpOnly; SameSite=Lax"
                + (secure ? "; Secure" : "");
    }
}
