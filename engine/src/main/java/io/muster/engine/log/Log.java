package io.muster.engine.log;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The topics. Every call has a deadline, and fails with {@link LogUnavailableException}. */
public interface Log {
    int RECORDS_PER_READ = 20_000;

    /** Takes the topic's name, since an outbox may hold records for a topic that only a later release knows. */
    Partitions partitions(String topic);

    /** The offset that each partition's next record will get. One without a leader is left out, unless all are. */
    Map<Integer, Long> endOffsets(Topic topic, Duration timeout);

    /** Likewise, the offset of each partition's oldest record. */
    Map<Integer, Long> startOffsets(Topic topic);

    /** Likewise, the offset of the first record that was written at or after that time, or else the end. */
    Map<Integer, Long> offsetsAt(Topic topic, Instant time);

    /** Deletes each partition's records below its offset, for good. */
    void deleteBefore(Topic topic, Map<Integer, Long> offsets);

    /**
     * Returns once the log has the record.
     *
     * @throws TooLargeException if the topic will never take it
     */
    void send(OutgoingRecord record);

    /**
     * Sends in order, and returns the indexes of the records that are safely in the log, with all before them in their
     * partition. Any other may be in the log too, or may still arrive. It throws if none is safe.
     */
    List<Integer> sendAll(List<OutgoingRecord> records);

    /** Shows {@code reader} the records from offset {@code from} up to, and without, {@code to}. */
    void read(Partition partition, long from, long to, Consumer<LogRecord> reader);

    /** Like {@link #read}, for a range of any length. It fails if the start of what it was reading has been deleted. */
    default void readAll(Partition partition, long from, long to, Consumer<LogRecord> reader) {
        for (long next = from; next < to; next += RECORDS_PER_READ) {
            read(partition, next, Math.min(to, next + RECORDS_PER_READ), reader);
            if (startOffsets(partition.topic()).getOrDefault(partition.number(), Long.MAX_VALUE) > next) {
                throw new LogUnavailableException(partition.topicId() + " was trimmed while it was being read");
            }
        }
    }

    /** Shows {@code reader} what the topic holds now, from the first record written at or after {@code since}. */
    void scan(Topic topic, Instant since, Consumer<LogRecord> reader);

    /** The partitions of one topic, as they were at one moment. */
    interface Partitions {
        int count();

        Set<Integer> leaderless();

        /** The number of the partition that records with this key go to. */
        int of(byte @Nullable [] key);

        default boolean hasLeaderFor(byte @Nullable [] key) {
            return !leaderless().contains(of(key));
        }
    }

    final class TooLargeException extends RuntimeException {
        public TooLargeException(Throwable cause) {
            super(cause);
        }
    }
}
