package io.muster.request.console;

import io.muster.core.spec.Secret;
import io.muster.core.spec.Vault;
import io.muster.messaging.store.Database;
import io.muster.request.oidc.SessionTokens;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The sessions, shared by the replicas. Each {@code vault} has a session's cookie as its key, so neither a copy of the database nor the cookie of
 * an ended session gives a token away.
 */
@Singleton
class SessionTable {
    static final Duration LIFETIME = Duration.ofHours(12);

    private static final int MAX_PER_ACTOR = 100;

    private final Database database;

    SessionTable(Database database) {
        this.database = database;
    }

    Optional<SessionTokens> find(Vault vault) {
        String sql = "select token, id_token, refresh_token from " + database.qualified("console_session")
                + " where id = ? and expires_at > now()";
        return database
                .queryAlone(
                        row -> {
                            String id = open(vault, row.getString(2)).orElse(null);
                            String refresh = open(vault, row.getString(3)).orElse(null);
                            return open(vault, row.getString(1)).map(access -> new SessionTokens(access, id, refresh));
                        },
                        sql,
                        id(vault))
                .stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    void add(Vault vault, String actor, SessionTokens tokens) {
        database.run(() -> {
            database.update("""
                    delete from console_session where expires_at < now()
                        or id in (select id from console_session where actor = ? order by expires_at desc offset ?)""", actor, MAX_PER_ACTOR - 1);
            database.update(
                    """
                    insert into console_session (id, actor, token, id_token, refresh_token, expires_at)
                    values (?, ?, ?, ?, ?, now() + make_interval(secs => ?))""",
                    id(vault),
                    actor,
                    seal(vault, tokens.access()),
                    seal(vault, tokens.id()),
                    seal(vault, tokens.refresh()),
                    LIFETIME.toSeconds());
        });
    }

    /** False if another request is renewing these tokens, or has done so. */
    boolean claimRenewal(Vault vault, SessionTokens expired, Duration atMost) {
        String sql = """
                update console_session set renewing_until = now() + make_interval(secs => ?)
                where id = ? and token = ? and (renewing_until is null or renewing_until < now())""";
        return database.update(sql, atMost.toSeconds(), id(vault), seal(vault, expired.access())) == 1;
    }

    void releaseRenewal(Vault vault) {
        database.update("update console_session set renewing_until = null where id = ?", id(vault));
    }

    /** The session still ends when it would have. */
    void replace(Vault vault, SessionTokens tokens) {
        database.update(
                "update console_session set token = ?, id_token = ?, refresh_token = ? where id = ?",
                seal(vault, tokens.access()),
                seal(vault, tokens.id()),
                seal(vault, tokens.refresh()),
                id(vault));
    }

    void delete(Vault vault) {
        database.update("delete from console_session where id = ?", id(vault));
    }

    private static String id(Vault vault) {
        return vault.fingerprint("session");
    }

    private static @Nullable String seal(Vault vault, @Nullable String token) {
        return token == null ? null : vault.seal(token).sealed();
    }

    private static Optional<String> open(Vault vault, @Nullable String sealed) {
        return Optional.ofNullable(sealed).map(Secret::new).flatMap(vault::open);
    }
}
