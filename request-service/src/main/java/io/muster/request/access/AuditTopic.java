package io.muster.request.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.AuditEntry;
import io.muster.core.json.Json;
import io.muster.engine.Engine;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.KeepHistory;
import io.muster.engine.runtime.Loop;
import io.muster.engine.store.Offsets;
import io.muster.messaging.runtime.ThreadLoop;
import io.muster.messaging.runtime.Threads;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the audit in {@code muster.audit} too, so that it outlives a rebuild. It does without the outbox, since a Kafka whose access rules do not
 * know this topic yet must not stop every write.
 */
@Singleton
class AuditTopic {
    private static final Partition PARTITION = new Partition(Topic.AUDIT, 0);
    private static final int BATCH = 200;
    private static final Duration PUBLISH_AT_STOP = Duration.ofSeconds(2);
    private static final Duration ROUND = Duration.ofSeconds(1);

    /** Only a dead replica's leftovers wait this long. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    private final Engine engine;
    private final AuditTable table;
    private final Loop loop = new ThreadLoop("audit", this::round);
    private boolean loaded;
    private Instant nextLook = Instant.EPOCH;
    private Instant nextTrim = Instant.EPOCH;

    AuditTopic(Engine engine, AuditTable table) {
        this.engine = engine;
        this.table = table;
    }

    void start(@Observes StartupEvent start) {
        loop.start();
    }

    void stop(@Observes ShutdownEvent stop) {
        loop.stop();
        // What an outage keeps from being published stays in the table, for the next start.
        int unused = CompletableFuture.supplyAsync(
                        this::publish, Executors.newSingleThreadExecutor(Threads.named("last-audit")))
                .completeOnTimeout(0, PUBLISH_AT_STOP.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(outage -> 0)
                .join();
    }

    private Duration round() {
        if (!loaded) {
            load();
            loaded = true;
        }
        Instant now = engine.clock().instant();
        if (table.takeNews() || now.isAfter(nextLook)) {
            nextLook = Instant.EPOCH;
            if (publish() == BATCH) {
                return Duration.ZERO;
            }
            nextLook = now.plus(LONGEST_REST);
        }
        KeepHistory keep = engine.keepHistory();
        if (keep != null && now.isAfter(nextTrim)) {
            if (engine.store().call(() -> table.removeBefore(keep.horizon(now), Log.RECORDS_PER_READ))
                    == Log.RECORDS_PER_READ) {
                return Duration.ZERO;
            }
            engine.log().deleteBefore(Topic.AUDIT, engine.log().offsetsAt(Topic.AUDIT, keep.horizon(now)));
            nextTrim = now.plus(keep.betweenRounds());
        }
        return ROUND;
    }

    private int publish() {
        return engine.store().call(() -> {
            List<OutgoingRecord> records = table.takeUnpublished(BATCH).stream()
                    .sorted(Comparator.comparing(row -> row.entry().at()))
                    .map(row -> new OutgoingRecord(
                            Topic.AUDIT.id(),
                            row.id().getBytes(UTF_8),
                            Json.write(row.entry()).getBytes(UTF_8),
                            List.of()))
                    .toList();
            if (!records.isEmpty() && engine.log().sendAll(records).size() < records.size()) {
                throw new LogUnavailableException("not all of the audit's entries were taken");
            }
            return records.size();
        });
    }

    /** Adds the entries that the table lacks, as after a rebuild. */
    private void load() {
        long end = engine.log().endOffsets(Topic.AUDIT, Duration.ofSeconds(4)).getOrDefault(0, 0L);
        long start = engine.log().startOffsets(Topic.AUDIT).getOrDefault(0, 0L);
        long reached;
        do {
            reached = engine.store().call(() -> loadSome(start, end));
        } while (reached < end);
    }

    private long loadSome(long start, long end) {
        long stored = engine.store().offsets().lock(PARTITION);
        long from = Math.max(stored, start);
        long to = Math.min(end, from + 10L * BATCH);
        if (from >= to) {
            return end;
        }
        List<AuditTable.Row> rows = new ArrayList<>();
        engine.log()
                .read(
                        PARTITION,
                        from,
                        to,
                        record -> Json.readWhole(record.value(), AuditEntry.class)
                                .ifPresent(entry -> rows.add(new AuditTable.Row(record.keyText(), entry))));
        table.insert(rows, true);
        List<Offsets.Move> unusedFailures =
                engine.store().offsets().advance(List.of(new Offsets.Move(PARTITION, stored, to)));
        return to;
    }
}
