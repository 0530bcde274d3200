package io.muster.simulation.memory;

import static java.util.Objects.requireNonNullElse;

import io.muster.engine.store.LeaseTable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

record MemoryLeases(MemoryDatabase database, InstantSource clock) implements LeaseTable {
    record Row(String holder, long epoch, boolean standIn, Instant expires) {}

    record Offered(Offer offer, Instant at) {}

    @Override
    public void offer(Offer offer) {
        database.offers.put(offer.replica(), new Offered(offer, clock.instant()));
    }

    @Override
    public List<Offer> offers(Duration within) {
        Instant oldest = clock.instant().minus(within);
        return database.offers.rows().values().stream()
                .filter(offered -> offered.at().isAfter(oldest))
                .map(Offered::offer)
                .toList();
    }

    @Override
    public void withdraw(String replica) {
        database.offers.put(replica, null);
    }

    @Override
    public Map<String, String> holders() {
        Map<String, String> holders = new TreeMap<>();
        database.leases.rows().forEach((account, lease) -> {
            if (lease.expires().isAfter(clock.instant())) {
                holders.put(account, lease.holder());
            }
        });
        return holders;
    }

    @Override
    public Optional<Key> acquire(String replica, String account, String cloud, boolean standIn, Duration length) {
        Row former = requireNonNullElse(database.leases.get(account), new Row("", 0, true, Instant.MIN));
        boolean isFree = former.expires().isBefore(clock.instant())
                || former.holder().equals(replica)
                || (former.standIn() && !standIn);
        if (!isFree || !database.tryLock("lease " + account)) {
            return Optional.empty();
        }
        database.leases.put(
                account,
                new Row(replica, former.epoch() + 1, standIn, clock.instant().plus(length)));
        return Optional.of(new Key(account, former.epoch() + 1));
    }

    @Override
    public List<Key> extend(String replica, List<Key> leases, Duration length) {
        return leases.stream()
                .filter(key -> update(
                        replica,
                        key,
                        row -> new Row(
                                replica,
                                row.epoch(),
                                row.standIn(),
                                clock.instant().plus(length))))
                .toList();
    }

    @Override
    public boolean confirm(String replica, Key lease) {
        return update(replica, lease, row -> new Row(replica, row.epoch(), false, row.expires()));
    }

    @Override
    public boolean pin(String replica, Key lease) {
        return holds(replica, lease) && database.tryLock("lease " + lease.account());
    }

    private boolean update(String replica, Key lease, UnaryOperator<Row> change) {
        boolean held = holds(replica, lease);
        if (held) {
            database.leases.put(lease.account(), change.apply(database.leases.get(lease.account())));
        }
        return held;
    }

    private boolean holds(String replica, Key lease) {
        Row row = database.leases.get(lease.account());
        return row != null && row.holder().equals(replica) && row.epoch() == lease.epoch();
    }
}
