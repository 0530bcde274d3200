package io.muster.engine.pools;

import io.muster.core.spec.PoolNames;
import io.muster.core.text.Durations;
import io.muster.engine.Engine;
import io.muster.engine.Projection;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import io.muster.engine.runtime.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Looks at each pool whose members or spec have changed, or whose time has come. Every replica does, and a pool's lock lets one at a time. */
public final class PoolWorker {
    private static final System.Logger LOG = System.getLogger(PoolWorker.class.getName());
    private static final int POOLS_A_ROUND = 50;

    /** Another replica may have noted a look, and then died. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    private static final Duration FRESHNESS_WAIT = Duration.ofSeconds(1);
    private static final Duration CATCHING_UP = Duration.ofMillis(100);
    private static final Duration AFTER_A_BUG = Duration.ofMinutes(1);

    private final Engine engine;
    private final PoolTables tables;
    private final PoolTurn turn;
    private final Loop loop;

    /** {@code setFleets} notes the fleet of each new member, in the caller's transaction. */
    public PoolWorker(Engine engine, PoolTables tables, Consumer<Map<String, String>> setFleets) {
        this.engine = engine;
        this.tables = tables;
        turn = new PoolTurn(engine, tables, setFleets);
        loop = engine.scheduler().loop("pools", this::round);
    }

    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
    }

    /** Needs the transaction that folds the changes. */
    public void follow(List<Projection.Change> changes) {
        new PoolIndex(tables)
                .follow(changes.stream()
                        .filter(PoolIndex::concerns)
                        .map(Projection.Change::after)
                        .toList());
        List<String> pools = changes.stream()
                .filter(Projection.Change::counts)
                .flatMap(PoolMembers::poolsOf)
                .distinct()
                .toList();
        if (!pools.isEmpty()) {
            tables.addLooks(pools, Instant.EPOCH);
            engine.store().afterCommit(loop::wake);
        }
    }

    private Duration round() {
        if (!engine.progress().hasCaughtUp(Topic.EVENTS)) {
            return CATCHING_UP;
        }
        Instant now = engine.clock().instant();
        Instant next = engine.store().call(tables::firstLook).orElse(now.plus(LONGEST_REST));
        if (next.isAfter(now)) {
            return Durations.shorter(Duration.between(now, next), LONGEST_REST);
        }
        // A member that looks available, or down, may have been otherwise for a long time if the journals lag.
        if (engine.progress().awaitCurrent(Topic.EVENTS, FRESHNESS_WAIT) != Progress.Freshness.CURRENT) {
            return CATCHING_UP;
        }
        engine.store().call(() -> tables.dueBy(now, POOLS_A_ROUND)).forEach(pool -> lookAt(pool, now));
        return Duration.ZERO;
    }

    private void lookAt(String pool, Instant now) {
        try {
            engine.store().run(() -> turn.take(pool, now));
        } catch (RuntimeException e) {
            if (engine.isOutage(e)) {
                throw e;
            }
            // Trying again at once would hold up every other pool.
            LOG.log(System.Logger.Level.ERROR, "No decision could be made for pool " + pool, e);
            engine.store().run(() -> {
                engine.store().journals().lock(List.of(PoolNames.key(pool)));
                tables.clearLooks(pool);
                tables.addLooks(List.of(pool), now.plus(AFTER_A_BUG));
            });
        }
    }
}
