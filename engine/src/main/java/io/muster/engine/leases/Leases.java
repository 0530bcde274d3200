package io.muster.engine.leases;

import io.muster.engine.runtime.Scheduler;
import io.muster.engine.store.LeaseTable;
import io.muster.engine.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Takes, renews and gives up one replica's leases.
 *
 * @param replica a name that no other running process has
 */
public record Leases(Store store, Scheduler scheduler, String replica, Duration length) {
    /** A replica that has been silent for this long is given no more accounts. */
    private static final Duration SILENCE = Duration.ofSeconds(10);

    /** Another replica has the account now. */
    public static final class LostException extends RuntimeException {}

    /** Tells the other replicas which accounts this one can serve, and learns how all are to be shared. */
    public LeaseShares offer(Set<String> accounts) {
        return store.call(() -> {
            table().offer(new LeaseTable.Offer(replica, accounts));
            return new LeaseShares(replica, table().offers(SILENCE), table().holders());
        });
    }

    public void withdraw() {
        store.run(() -> table().withdraw(replica));
    }

    /** A stand-in makes no calls, so its lease can be taken at once. So can that of this replica before its restart. */
    public Optional<Lease> acquire(String account, String cloud, boolean standIn) {
        long end = scheduler.nanoTime() + length.toNanos();
        return store.call(() -> table().acquire(replica, account, cloud, standIn, length))
                .map(key -> new Lease(key, end, scheduler::nanoTime));
    }

    /** Returns those that have not gone to another replica. */
    public List<Lease> renew(List<Lease> leases) {
        long end = scheduler.nanoTime() + length.toNanos();
        List<Lease> held = extend(leases, length);
        held.forEach(lease -> lease.renewedUntil(end));
        return held;
    }

    /** Ends the lease's time as a stand-in's, which must be before its first call. False if it has gone already. */
    public boolean confirm(Lease lease) {
        return store.call(() -> table().confirm(replica, lease.key()));
    }

    /** Only once no call is in flight. */
    public void release(List<Lease> leases) {
        List<Lease> unused = extend(leases, Duration.ZERO);
    }

    /** Runs {@code work} in a transaction during which nobody can take the account. */
    public <T> T fenced(Lease lease, Supplier<T> work) {
        return store.call(() -> {
            if (!table().pin(replica, lease.key())) {
                throw new LostException();
            }
            return work.get();
        });
    }

    private List<Lease> extend(List<Lease> leases, Duration by) {
        if (leases.isEmpty()) {
            return leases;
        }
        List<LeaseTable.Key> held = store.call(
                () -> table().extend(replica, leases.stream().map(Lease::key).toList(), by));
        return leases.stream().filter(lease -> held.contains(lease.key())).toList();
    }

    private LeaseTable table() {
        return store.leases();
    }
}
