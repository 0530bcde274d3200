package io.muster.engine.retention;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Marker;
import io.muster.core.text.Batches;
import io.muster.engine.log.Header;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The topic {@code muster.snapshots}. Each {@link Beginning} is written whole, between a record that opens it and one that closes it, and all its
 * records carry its id. So a writer that dies or wakes late leaves nothing that counts, and the topic needs no compaction.
 */
public final class Snapshots {
    private static final Partition PARTITION = new Partition(Topic.SNAPSHOTS, 0);
    private static final String ID = "muster-beginning";
    private static final String OF_PARTITION = "muster-partition";
    private static final String OPENED = "/opened";
    private static final String CLOSED = "/closed";
    private static final int RECORDS_PER_SEND = 500;

    private final Log log;
    private volatile @Nullable Beginning known;

    record Opened(Instant at, Map<Integer, Long> offsets) {}

    record Closed(Marker.@Nullable Installation installation) {}

    /**
     * @param latest the furthest beginning that is whole, and that the log continues
     * @param firstNeeded the offset from which on the topic has that one, and any further one that may still be being written
     */
    record Index(@Nullable Beginning latest, long firstNeeded) {}

    public Snapshots(Log log) {
        this.log = log;
    }

    /** Empty if nothing has been deleted from the log, or if more has than any snapshots stand for. */
    public Optional<Beginning> beginning() {
        Map<Integer, Long> starts = log.startOffsets(Topic.EVENTS);
        if (Beginning.total(starts) == 0) {
            return Optional.empty();
        }
        Beginning cached = known;
        if (cached == null || !cached.isContinuedBy(starts) || cached.first() < start()) {
            cached = index().latest();
            known = cached;
        }
        return Optional.ofNullable(cached);
    }

    /** Shows {@code reader} the snapshots of one partition's names. */
    public void read(Beginning beginning, int partition, Consumer<LogRecord> reader) {
        Beginning.Range range = beginning.snapshots().getOrDefault(partition, new Beginning.Range(0, 0));
        log.readAll(PARTITION, range.from(), range.to(), record -> {
            if (record.header(ID).equals(beginning.id())
                    && record.header(OF_PARTITION).equals(String.valueOf(partition))) {
                reader.accept(record);
            }
        });
    }

    /** Shows {@code reader} a partition's snapshots, and then its events below the offset {@code to}. */
    public void readWithEvents(
            @Nullable Beginning beginning, Partition partition, long to, Consumer<LogRecord> reader) {
        if (beginning != null) {
            read(beginning, partition.number(), reader);
        }
        long from = beginning != null
                ? beginning.offset(partition.number())
                : log.startOffsets(Topic.EVENTS).getOrDefault(partition.number(), 0L);
        log.readAll(partition, from, to, reader);
    }

    Index index() {
        Map<String, Found> found = new LinkedHashMap<>();
        long start = start();
        log.readAll(
                PARTITION,
                start,
                log.endOffsets(Topic.SNAPSHOTS, Duration.ofSeconds(4)).getOrDefault(0, 0L),
                record -> {
                    if (record.keyText().equals(OPENED)) {
                        Json.readWhole(record.value(), Opened.class)
                                .ifPresent(opened -> found.put(
                                        record.header(ID), new Found(record.header(ID), opened, record.offset())));
                    } else if (found.containsKey(record.header(ID))) {
                        found.get(record.header(ID)).add(record);
                    }
                });
        Map<Integer, Long> starts = log.startOffsets(Topic.EVENTS);
        Beginning latest = found.values().stream()
                .flatMap(each -> each.ifWhole().stream())
                .filter(each -> each.isContinuedBy(starts))
                .max(Comparator.comparingLong(each -> Beginning.total(each.offsets())))
                .orElse(null);
        return new Index(
                latest,
                latest == null
                        ? start
                        : found.values().stream()
                                .filter(each -> each.first == latest.first()
                                        || Beginning.total(each.opened.offsets()) > Beginning.total(latest.offsets()))
                                .mapToLong(each -> each.first)
                                .min()
                                .orElseThrow());
    }

    void open(String id, Instant at, Map<Integer, Long> offsets) {
        log.send(record(OPENED, new Opened(at, offsets), Header.of(ID, id)));
    }

    void write(String id, int partition, Collection<Journal> journals, Instant at) {
        for (List<Journal> some : Batches.of(List.copyOf(journals), RECORDS_PER_SEND)) {
            List<OutgoingRecord> records = some.stream()
                    .map(journal -> record(
                            journal.name(),
                            new Marker.Snapshot(journal).envelope(journal.name(), at),
                            Header.of(ID, id),
                            Header.of(OF_PARTITION, String.valueOf(partition))))
                    .toList();
            if (log.sendAll(records).size() < records.size()) {
                throw new LogUnavailableException("not all snapshots were taken");
            }
        }
    }

    /** Only once all its snapshots are in the log. */
    void close(String id, Marker.@Nullable Installation installation) {
        log.send(record(CLOSED, new Closed(installation), Header.of(ID, id)));
    }

    private long start() {
        return log.startOffsets(Topic.SNAPSHOTS).getOrDefault(0, 0L);
    }

    private static OutgoingRecord record(String key, Record value, Header... headers) {
        return new OutgoingRecord(
                Topic.SNAPSHOTS.id(), key.getBytes(UTF_8), Json.write(value).getBytes(UTF_8), List.of(headers));
    }

    /** A beginning, as far as the topic has been read. */
    private static final class Found {
        final String id;
        final Opened opened;
        final long first;
        private final Map<Integer, Beginning.Range> snapshots = new HashMap<>();
        private Optional<Closed> closed = Optional.empty();

        Found(String id, Opened opened, long first) {
            this.id = id;
            this.opened = opened;
            this.first = first;
        }

        void add(LogRecord record) {
            if (record.keyText().equals(CLOSED)) {
                closed = Json.readWhole(record.value(), Closed.class);
            } else {
                snapshots.merge(
                        Integer.valueOf(record.header(OF_PARTITION)),
                        new Beginning.Range(record.offset(), record.offset() + 1),
                        (earlier, later) -> new Beginning.Range(earlier.from(), later.to()));
            }
        }

        Optional<Beginning> ifWhole() {
            return closed.map(end ->
                    new Beginning(id, opened.at(), opened.offsets(), end.installation(), first, Map.copyOf(snapshots)));
        }
    }
}
