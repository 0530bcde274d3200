package io.muster.request.console;

import io.muster.core.spec.Vault;
import io.muster.request.oidc.OidcSignIn;
import io.muster.request.oidc.SessionTokens;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * Renews a session's tokens, by one request at a time over all replicas. Many issuers take a refresh token only once, and two tabs would
 * otherwise sign their visitor out. No connection to the database is held while the issuer is asked.
 */
@Singleton
class Renewals {
    private static final Duration CLAIM = OidcSignIn.LONGEST_STEP.plusSeconds(5);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    private final SessionTable table;
    private final OidcSignIn issuer;

    Renewals(SessionTable table, OidcSignIn issuer) {
        this.table = table;
        this.issuer = issuer;
    }

    /** Empty if the session has ended. While the issuer cannot be asked, this throws a 503 and the session stays. */
    Optional<SessionTokens> renew(RoutingContext call, Vault vault, SessionTokens expired) {
        if (expired.refresh() == null) {
            return Optional.empty();
        }
        long deadline = System.nanoTime() + OidcSignIn.LONGEST_STEP.toNanos();
        while (!table.claimRenewal(vault, expired, CLAIM)) {
            Optional<SessionTokens> current = table.find(vault);
            if (!current.equals(Optional.of(expired))) {
                return current;
            }
            if (System.nanoTime() - deadline > 0) {
                throw OidcSignIn.noAnswer();
            }
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        }
        try {
            Optional<SessionTokens> renewed = issuer.renew(call, expired);
            renewed.ifPresentOrElse(tokens -> table.replace(vault, tokens), () -> table.delete(vault));
            return renewed;
        } finally {
            table.releaseRenewal(vault);
        }
    }
}
