package io.muster.provisioner.runtime;

import io.muster.messaging.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;

/** Leases in the database, by the database's clock. */
@Singleton
class Leases {
    private final Database database;
    private final String replica;

    /** Another replica has the account now. */
    static final class LostException extends RuntimeException {}

    Leases(Database database, Settings settings) {
        this.database = database;
        replica = settings.replica().orElseGet(() -> UUID.randomUUID().toString());
    }

    /** A stand-in makes no calls, so its lease can be taken at once. So can that of this replica's own former life. */
    Optional<Lease> acquire(AccountInfo account, boolean standIn) {
        long askedAt = System.nanoTime();
        List<Long> epochs = database.call(() -> database.query(
                row -> row.getLong(1),
                """
                insert into account_lease as lease values (?, ?, ?, ?, 1, now() + make_interval(secs => ?))
                on conflict (account) do update
                set cloud = excluded.cloud, holder = excluded.holder, stand_in = excluded.stand_in,
                    epoch = lease.epoch + 1, expires_at = excluded.expires_at
                where lease.expires_at < now() or lease.holder = excluded.holder or (lease.stand_in and not excluded.stand_in)
                returning epoch""",
                account.name(),
                account.cloud().name(),
                replica,
                standIn,
                Lease.LENGTH.toSeconds()));
        return epochs.stream().findFirst().map(epoch -> new Lease(account.name(), epoch, askedAt));
    }

    /** False if the lease has gone to another replica. */
    boolean renew(Lease lease) {
        long askedAt = System.nanoTime();
        boolean held = extend(lease, Lease.LENGTH);
        if (held) {
            lease.renewed(askedAt);
        }
        return held;
    }

    /** Ends the lease's time as a stand-in's, which must be before its first call. False if it has gone already. */
    boolean confirm(Lease lease) {
        String sql = "update account_lease set stand_in = false where account = ? and epoch = ? and holder = ?";
        return database.call(() -> database.update(sql, lease.account, lease.epoch, replica)) == 1;
    }

    /** Only once no call is in flight. */
    void release(Lease lease) {
        boolean unused = extend(lease, Duration.ZERO);
    }

    /** Runs {@code work} in a transaction during which nobody can take the account. */
    <T> T fenced(Lease lease, Callable<T> work) {
        return database.call(() -> {
            String sql = "select 1 from account_lease where account = ? and epoch = ? and holder = ? for share";
            if (database.query(row -> row.getInt(1), sql, lease.account, lease.epoch, replica)
                    .isEmpty()) {
                throw new LostException();
            }
            return work.call();
        });
    }

    private boolean extend(Lease lease, Duration length) {
        String sql =
                "update account_lease set expires_at = now() + make_interval(secs => ?) where account = ? and epoch = ? and holder = ?";
        return database.call(() -> database.update(sql, length.toSeconds(), lease.account, lease.epoch, replica)) == 1;
    }
}
