package io.muster.engine.status;

import io.muster.core.api.PoolStatus;
import io.muster.core.lifecycle.Journal;
import io.muster.core.reconcile.PoolStatuses;
import io.muster.core.spec.PoolNames;
import io.muster.engine.Engine;
import io.muster.engine.Projection;
import io.muster.engine.QueueWorker;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxMessage;
import io.muster.engine.pools.PoolIndex;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.store.Journals;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the status of each pool whose events or members have changed, and publishes it if it is news. */
public final class PoolPublisher {
    /** The lane of the pools whose saved status may be out of date. */
    public static final String LANE = "pool-states";

    private final Engine engine;
    private final PoolListing listing;
    private final QueueWorker worker;

    PoolPublisher(Engine engine, PoolListing listing) {
        this.engine = engine;
        this.listing = listing;
        worker = new QueueWorker(LANE, engine, this::publish);
        engine.relay().afterLateSends(Topic.POOL_STATUS, this::restate);
    }

    /** From the journals as they are now. Needs a transaction. */
    public static Optional<PoolStatus> statusOf(Journal pool, Journals journals, PoolMembers members, Instant now) {
        return PoolStatuses.of(
                pool,
                journals.read(members.of(PoolNames.ofKey(pool.name()), false)).values(),
                now);
    }

    void start() {
        worker.start();
    }

    void stop() {
        worker.stop();
    }

    void follow(List<Projection.Change> changes) {
        Map<String, Optional<PoolMembers.Row>> rows = new TreeMap<>();
        changes.stream()
                .filter(change -> !PoolNames.isKey(change.after().name()) && PoolIndex.concerns(change))
                .forEachOrdered(change -> rows.put(
                        change.after().name(), PoolMembers.Row.of(change.after().machine())));
        if (!rows.isEmpty()) {
            listing.members().set(rows);
        }
        changes.stream()
                .filter(Projection.Change::purges)
                .flatMap(change -> Stream.ofNullable(change.before().pool()))
                .forEachOrdered(pool -> {
                    listing.remove(pool.name());
                    post(pool.name(), null);
                });
        worker.add(changes.stream().filter(Projection.Change::counts).flatMap(PoolMembers::poolsOf));
    }

    private void publish(List<String> names) {
        Instant now = engine.clock().instant();
        for (Journal pool : lock(names)) {
            statusOf(pool, engine.store().journals(), listing.members(), now)
                    .filter(status -> !listing.find(status.name()).equals(Optional.of(status)))
                    .ifPresent(status -> {
                        listing.save(status, now);
                        post(status);
                    });
        }
    }

    private void restate(Set<String> names) {
        lock(names).forEach(pool -> listing.find(PoolNames.ofKey(pool.name())).ifPresent(this::post));
    }

    /** The locks keep two replicas from posting one pool's statuses out of order. */
    private Collection<Journal> lock(Collection<String> names) {
        return engine.store()
                .journals()
                .lock(names.stream().map(PoolNames::key).toList())
                .values();
    }

    private void post(PoolStatus status) {
        post(status.name(), status);
    }

    private void post(String name, @Nullable PoolStatus status) {
        engine.outbox()
                .post(List.of(new OutboxMessage(
                        Topic.POOL_STATUS,
                        name,
                        status,
                        "PoolStatus",
                        engine.ids().get(),
                        engine.clock().instant())));
    }
}
