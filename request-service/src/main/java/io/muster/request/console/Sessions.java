package io.muster.request.console;

import io.muster.core.spec.Secret;
import io.muster.core.spec.Vault;
import io.muster.messaging.store.Database;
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

/**
 * Sign-ins, shared by the replicas. A session stands for its token, which is checked again at every request. The token
 * is sealed with the cookie, so neither a copy of the database nor the cookie of an ended session gives it away.
 */
@Singleton
class Sessions {
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final int MAX_PER_ACTOR = 100;
    private static final String COOKIE = "muster-session";
    private static final int COOKIE_BYTES = 32;
    private static final Pattern COOKIE_VALUE = Pattern.compile("[0-9a-f]{64}");
    private static final String BEARER = "Bearer ";

    private final SecureRandom random = new SecureRandom();
    private final Database database;
    private final Tokens tokens;

    Sessions(Database database, Tokens tokens) {
        this.database = database;
        this.tokens = tokens;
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
                .flatMap(this::find)
                .or(() -> Optional.ofNullable(call.request().getHeader("Authorization"))
                        .filter(header -> header.startsWith(BEARER))
                        .flatMap(header -> tokens.identify(header.substring(BEARER.length())))
                        .map(caller -> new Visitor(new Caller(caller.name(), false, caller.rights()), null)));
    }

    /** The {@code Set-Cookie} header of a new session, or empty if the token is not valid. */
    Optional<String> begin(RoutingContext call, String token) {
        return tokens.identify(token).map(caller -> {
            byte[] secret = new byte[COOKIE_BYTES];
            random.nextBytes(secret);
            String cookie = HexFormat.of().formatHex(secret);
            database.run(() -> store(new Vault(cookie), caller, token));
            vault(call).ifPresent(this::delete);
            return setCookie(call, cookie, LIFETIME);
        });
    }

    /** The {@code Set-Cookie} header that clears the cookie. */
    String end(RoutingContext call) {
        vault(call).ifPresent(this::delete);
        return setCookie(call, "", Duration.ZERO);
    }

    private Optional<Visitor> find(Vault vault) {
        String sql = "select token from console_session where id = ? and expires_at > now()";
        return database.query(row -> new Secret(row.getString(1)), sql, id(vault)).stream()
                .findFirst()
                .flatMap(vault::open)
                .flatMap(tokens::identify)
                .map(caller -> new Visitor(caller, vault.fingerprint("csrf")));
    }

    private void delete(Vault vault) {
        database.update("delete from console_session where id = ?", id(vault));
    }

    private void store(Vault vault, Caller caller, String token) {
        database.update("""
                delete from console_session where expires_at < now()
                    or id in (select id from console_session where actor = ? order by expires_at desc offset ?)""", caller.name(), MAX_PER_ACTOR - 1);
        database.update(
                "insert into console_session values (?, ?, ?, now() + make_interval(secs => ?))",
                id(vault),
                caller.name(),
                vault.seal(token).sealed(),
                LIFETIME.toSeconds());
    }

    private static String id(Vault vault) {
        return vault.fingerprint("session");
    }

    private static Optional<Vault> vault(RoutingContext call) {
        return Optional.ofNullable(call.request().getCookie(COOKIE))
                .map(cookie -> cookie.getValue())
                .filter(COOKIE_VALUE.asMatchPredicate())
                .map(Vault::new);
    }

    /** Lax, so that a link in an alert opens signed in. {@code Origin} shows TLS even where a proxy ends it. */
    private static String setCookie(RoutingContext call, String value, Duration lifetime) {
        boolean secure = call.request().isSSL()
                || String.valueOf(call.request().getHeader("Origin")).startsWith("https:");
        return COOKIE + "=" + value + "; Path=/; Max-Age=" + lifetime.toSeconds() + "; HttpOnly; SameSite=Lax"
                + (secure ? "; Secure" : "");
    }
}
