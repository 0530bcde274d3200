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
    /** Takes the topic's name, since an outbox may hold records for a topic that only a later release knows. */
    Partitions partitions(String topic);

    /** The offset that each partition's next record will get. One without a leader is left out, unless all are. */
    Map<Integer, Long> endOffsets(Topic topic, Duration timeout);

    /** Likewise, the offset of each partition's oldest record. */
    Map<Integer, Long> startOffsets(Topic topic);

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
