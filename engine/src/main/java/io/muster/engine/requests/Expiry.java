package io.muster.engine.requests;

import io.muster.core.access.Rights;
import io.muster.core.event.Cause;
import io.muster.core.text.Durations;
import io.muster.core.wishes.WishWriter;
import io.muster.engine.Engine;
import io.muster.engine.Projection;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import io.muster.engine.runtime.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Destroys the machines whose {@code ttl} has ended. Every replica looks, and a name's lock lets only one of them write. */
final class Expiry {

    private static final int PAGE = 1000;

    /** Another replica may have noted an earlier expiry, and then died. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    /** A name stays due until its destroy has been read back. */
    private static final Duration SHORTEST_REST = Duration.ofMillis(500);

    private final Engine engine;
    private final RequestTables tables;
    private final Intake intake;
    private final Loop loop;

    Expiry(Engine engine, RequestTables tables, Intake intake) {
        this.engine = engine;
        this.tables = tables;
        this.intake = intake;
        loop = engine.scheduler().loop("ttl", this::round);
    }

    void start() {
        loop.start();
    }

    void stop() {
        loop.stop();
    }

    /** Needs the transaction that folds the changes. */
    void follow(List<Projection.Change> changes) {
        Map<String, Optional<Instant>> moved = new TreeMap<>();
        for (Projection.Change change : changes) {
            Optional<Instant> expiry = WishWriter.expiryOf(change.after());
            if (!expiry.equals(WishWriter.expiryOf(change.before()))) {
                moved.put(change.after().name(), expiry);
            }
        }
        if (!moved.isEmpty()) {
            tables.setExpiries(moved);
            engine.store().afterCommit(loop::wake);
        }
    }

    private Duration round() {
        // A database that has just been restored lacks the extensions that the log has.
        if (!engine.progress().hasCaughtUp(Topic.EVENTS)) {
            return SHORTEST_REST;
        }
        Instant now = engine.clock().instant();
        Instant next = engine.store().call(tables::firstExpiry).orElse(now.plus(LONGEST_REST));
        if (next.isAfter(now)) {
            return Durations.shorter(Duration.between(now, next), LONGEST_REST);
        }
        if (engine.progress().awaitCurrent(Topic.EVENTS, SHORTEST_REST) != Progress.Freshness.UNKNOWN) {
            engine.store()
                    .run(() -> intake.write(
                            tables.expiredBy(now, PAGE), Cause.EXPIRY, Rights.UNLIMITED, false, WishWriter::expire));
        }
        return SHORTEST_REST;
    }
}
