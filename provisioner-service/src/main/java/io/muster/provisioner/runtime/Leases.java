package io.muster.provisioner.runtime;

import io.muster.messaging.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** Leases in the database, by the database's clock. Nothing here waits for a lock that a frozen replica could hold for long. */
@Singleton
class Leases {
    /** A replica that has been silent for this long is given no more accounts. */
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final Database database;
    private final String replica;

    /** Another replica has the account now. */
    static final class LostException extends RuntimeException {}

    Leases(Database database, Settings settings) {
        this.database = database;
        replica = settings.replica().orElseGet(() -> UUID.randomUUID().toString());
    }

    /** Tells the other replicas which accounts this one can serve, and learns how all are to be shared. */
    Shares offer(Set<String> accounts) {
        return database.call(() -> {
            database.update(
                    "insert into replica values (?, ?, now()) on conflict (name) do update set accounts = excluded.accounts, seen_at = now()",
                    replica,
                    Database.column(accounts));
            return new Shares(
                    replica,
                    database.query(
                            row -> new Shares.Offer(row.getString(1), Set.of((String[])
                                    row.getArray(2).getArray())),
                            "select name, accounts from replica where seen_at > now() - make_interval(secs => ?)",
                            SILENCE.toSeconds()),
                    database
                            .query(
                                    row -> Map.entry(row.getString(1), row.getString(2)),
                                    "select account, holder from account_lease where expires_at > now()")
                            .stream()
                            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        });
    }

    /** Takes back this replica's offer, and those of replicas that died long ago. */
    void withdraw() {
        database.run(() ->
                database.update("delete from replica where name = ? or seen_at < now() - interval '1 day'", replica));
    }

    /** A stand-in makes no calls, so its lease can be taken at once. So can that of this replica's own former life. */
    Optional<Lease> acquire(AccountInfo account, boolean standIn) {
        long askedAt = System.nanoTime();
        String cloud = account.cloud().name();
        List<Long> epochs = database.call(() -> {
            database.update("""
                    insert into account_lease select ?, ?, '', true, 0, '-infinity'
                    where not exists (select from account_lease where account = ?) on conflict do nothing""", account.name(), cloud, account.name());
            return database.query(
                    row -> row.getLong(1),
                    """
                    update account_lease
                    set cloud = ?, holder = ?, stand_in = ?, epoch = epoch + 1, expires_at = now() + make_interval(secs => ?)
                    where account = (
                        select account from account_lease
                        where account = ? and (expires_at < now() or holder = ? or (stand_in and not ?))
                        for update skip locked)
                    returning epoch""",
                    cloud,
                    replica,
                    standIn,
                    Lease.LENGTH.toSeconds(),
                    account.name(),
                    replica,
                    standIn);
        });
        return epochs.stream().findFirst().map(epoch -> new Lease(account.name(), epoch, askedAt));
    }

    /** Returns those that have not gone to another replica. */
    List<Lease> renew(List<Lease> leases) {
        long askedAt = System.nanoTime();
        List<Lease> held = extend(leases, Lease.LENGTH);
        held.forEach(lease -> lease.renewed(askedAt));
        return held;
    }

    /** Ends the lease's time as a stand-in's, which must be before its first call. False if it has gone already. */
    boolean confirm(Lease lease) {
        String sql = "update account_lease set stand_in = false where account = ? and epoch = ? and holder = ?";
        return database.call(() -> database.update(sql, lease.account, lease.epoch, replica)) == 1;
    }

    /** Only once no call is in flight. */
    void release(List<Lease> leases) {
        List<Lease> unused = extend(leases, Duration.ZERO);
    }

    /** Runs {@code work} in a transaction during which nobody can take the account. */
    <T> T fenced(Lease lease, Callable<T> work) {
        return database.call(() -> {
            String sql = "select 1 from account_lease where account = ? and epoch = ? and holder = ? for key share";
            if (database.query(row -> row.getInt(1), sql, lease.account, lease.epoch, replica)
                    .isEmpty()) {
                throw new LostException();
            }
            return work.call();
        });
    }

    private List<Lease> extend(List<Lease> leases, Duration length) {
        if (leases.isEmpty()) {
            return leases;
        }
        List<String> held = database.call(() -> database.query(
                row -> row.getString(1),
                """
                update account_lease set expires_at = now() + make_interval(secs => ?)
                where holder = ? and (account, epoch) in (select * from unnest(?, ?))
                returning account""",
                length.toSeconds(),
                replica,
                Database.column(leases, lease -> lease.account),
                leases.stream().mapToLong(lease -> lease.epoch).toArray()));
        return leases.stream().filter(lease -> held.contains(lease.account)).toList();
    }
}
