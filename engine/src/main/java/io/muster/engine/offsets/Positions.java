package io.muster.engine.offsets;

import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.runtime.FatalException;
import io.muster.engine.runtime.Signal;
import io.muster.engine.store.Offsets;
import io.muster.engine.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Gives each record to a service exactly once: in the transaction that moves the stored offset past it. A partition is
 * read from its stored offset, since that is what the stored state reflects. The consumer group's committed offset says
 * only how far this service once got, which is further if its database has been restored or rebuilt.
 */
public final class Positions {
    private final Store store;
    private final Signal advanced;
    private final Map<Partition, Long> stored = new ConcurrentHashMap<>();
    private final Map<Partition, Long> onceReached = new ConcurrentHashMap<>();

    /** The committed offset of each partition that is assigned to this replica. */
    private final Map<Partition, Long> committed = new ConcurrentSkipListMap<>();

    public Positions(Store store, Signal advanced) {
        this.store = store;
        this.advanced = advanced;
    }

    /** Takes on a partition, and returns the offset from which to read it. */
    public long assign(Partition partition, long committedOffset) {
        long earlier = storedOffset(partition);
        long next = store.call(() -> store.offsets().at(partition));
        if (next < earlier) {
            throw FatalException.wentBack();
        }
        stored.merge(partition, next, Math::max);
        onceReached.put(partition, committedOffset);
        committed.put(partition, committedOffset);
        return next;
    }

    public void revoke(Partition partition) {
        committed.remove(partition);
    }

    public boolean isAssigned(Partition partition) {
        return committed.containsKey(partition);
    }

    /** Whether records may lie between the stored offset and this one, which is the first of its partition in a batch. */
    public boolean mayHaveMissedAnyBefore(LogRecord record) {
        return record.offset() > storedOffset(record.partition());
    }

    /** Whether any of this replica's partitions of the topic is short of its end, as far as this replica knows. */
    boolean isBehind(Topic topic, Map<Integer, Long> ends) {
        return ends.entrySet().stream().anyMatch(end -> {
            Partition partition = new Partition(topic, end.getKey());
            return isAssigned(partition) && storedOffset(partition) < end.getValue();
        });
    }

    /** Tries the condition again whenever an offset may have moved. */
    boolean await(Duration atMost, BooleanSupplier condition) {
        return advanced.await(atMost, condition);
    }

    /** The stored offsets of this replica's partitions, where they are past the committed ones. */
    Map<Partition, Long> uncommitted() {
        Map<Partition, Long> ahead = new TreeMap<>();
        committed.forEach((partition, offset) -> {
            if (storedOffset(partition) > offset) {
                ahead.put(partition, storedOffset(partition));
            }
        });
        return ahead;
    }

    /** A committed offset must never go back, and only the replica that has the partition may move it. */
    public boolean mayCommit(Partition partition, long offset) {
        return offset > committed.getOrDefault(partition, Long.MAX_VALUE);
    }

    public void committed(Partition partition, long offset) {
        committed.replace(partition, offset);
    }

    /** Whether this service dealt with the record before its database was restored or rebuilt. */
    public boolean isReplay(LogRecord record) {
        return record.offset() < onceReached.getOrDefault(record.partition(), 0L);
    }

    /** Runs one transaction, in which {@code handler} gets those of the records that no replica has dealt with yet. */
    public void once(List<LogRecord> records, Consumer<List<LogRecord>> handler) {
        store.run(() -> {
            List<LogRecord> claimed = claim(records);
            if (!claimed.isEmpty()) {
                handler.accept(claimed);
            }
        });
    }

    private List<LogRecord> claim(List<LogRecord> records) {
        Map<Partition, Long> ends = new TreeMap<>();
        records.forEach(record -> ends.put(record.partition(), record.offset() + 1));
        List<Offsets.Move> moves = new ArrayList<>();
        ends.forEach((partition, to) -> moves.add(new Offsets.Move(partition, storedOffset(partition), to)));
        Map<Partition, Long> starts = new HashMap<>();
        advance(moves).forEach(move -> starts.put(move.partition(), move.from()));
        store.afterCommit(() -> {
            moves.forEach(move -> stored.merge(move.partition(), move.to(), Math::max));
            advanced.raise();
        });
        return records.stream()
                .filter(record -> record.offset() >= starts.getOrDefault(record.partition(), Long.MAX_VALUE))
                .toList();
    }

    /** Returns the moves as they were made. One that another replica has made a part of starts from where that one got. */
    private List<Offsets.Move> advance(List<Offsets.Move> wanted) {
        List<Offsets.Move> made = new ArrayList<>(wanted);
        made.removeIf(move -> move.from() >= move.to());
        for (Offsets.Move failed : store.offsets().advance(made)) {
            Partition partition = failed.partition();
            long actual = store.offsets().at(partition);
            if (actual < failed.from()) {
                throw FatalException.wentBack();
            }
            stored.merge(partition, actual, Math::max);
            made.remove(failed);
            made.addAll(advance(List.of(new Offsets.Move(partition, actual, failed.to()))));
        }
        return made;
    }

    private long storedOffset(Partition partition) {
        return stored.getOrDefault(partition, 0L);
    }
}
