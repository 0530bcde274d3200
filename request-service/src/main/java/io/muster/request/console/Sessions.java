package io.muster.request.console;

import io.muster.core.spec.Secret;
import io.muster.core.spec.Vault;
import io.muster.messaging.store.Database;
import io.muster.web.Caller;
import io.muster.web.Tokens;
import io.muster.web.console.Visit;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Sign-ins, shared by the replicas. A session stands for its token, which is checked again at every request. The token
 * is sealed with the cookie, so neither a copy of the database nor the cookie of an ended session gives it away.
 */
@Singleton
class Sessions {
    static final Duration LIFETIME = Duration.ofHours(12);

    private static final int MAX_PER_ACTOR = 100;
    private static final int COOKIE_BYTES = 32;
    private static final Pattern COOKIE = Pattern.compile("[0-9a-f]{64}");

    private final SecureRandom random = new SecureRandom();
    private final Database database;
    private final Tokens tokens;

    Sessions(Database database, Tokens tokens) {
        this.database = database;
        this.tokens = tokens;
    }

    /** The new session's cookie, or empty if the token is not valid. */
    Optional<String> begin(String token) {
        return tokens.identify(token).map(caller -> {
            byte[] secret = new byte[COOKIE_BYTES];
            random.nextBytes(secret);
            String cookie = HexFormat.of().formatHex(secret);
            database.run(() -> store(new Vault(cookie), caller, token));
            return cookie;
        });
    }

    Optional<Visit.Viewer> find(String cookie) {
        if (!COOKIE.matcher(cookie).matches()) {
            return Optional.empty();
        }
        Vault vault = new Vault(cookie);
        Optional<String> token = database
                .call(() -> database.query(
                        row -> row.getString(1),
                        "select token from console_session where id = ? and expires_at > now()",
                        id(vault)))
                .stream()
                .findFirst()
                .flatMap(stored -> vault.open(new Secret(stored)));
        return token.flatMap(tokens::identify)
                .map(caller -> new Visit.Viewer(caller.name(), caller.mayWrite(), vault.fingerprint("csrf")));
    }

    void end(String cookie) {
        if (COOKIE.matcher(cookie).matches()) {
            database.run(() -> database.update("delete from console_session where id = ?", id(new Vault(cookie))));
        }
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
}
