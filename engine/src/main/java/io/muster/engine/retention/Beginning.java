package io.muster.engine.retention;

import io.muster.core.lifecycle.Marker;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the log begins once it has been trimmed: an offset in each partition, and a snapshot of each name that is as of that offset.
 *
 * @param at when its snapshots began to be written
 * @param installation null if no event had named it
 * @param first the offset of its first record in {@code muster.snapshots}
 * @param snapshots where in that topic each partition's are
 */
public record Beginning(
        String id,
        Instant at,
        Map<Integer, Long> offsets,
        Marker.@Nullable Installation installation,
        long first,
        Map<Integer, Range> snapshots) {
    /** From {@code from} up to, and without, {@code to}. */
    public record Range(long from, long to) {}

    public long offset(int partition) {
        return offsets.getOrDefault(partition, 0L);
    }

    /** Whether a log that starts at these offsets has all events from here on. */
    boolean isContinuedBy(Map<Integer, Long> starts) {
        return starts.entrySet().stream().allMatch(start -> start.getValue() <= offset(start.getKey()));
    }

    static long total(Map<Integer, Long> offsets) {
        return offsets.values().stream().mapToLong(Long::longValue).sum();
    }
}
