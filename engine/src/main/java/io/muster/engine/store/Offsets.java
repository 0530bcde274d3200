package io.muster.engine.store;

import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import java.util.List;
import java.util.Map;

/** How far this service has read each partition. They move in the same transaction as what was read. */
public interface Offsets {
    record Move(Partition partition, long from, long to) {}

    /** The next offset of each partition that has been read from. */
    Map<Integer, Long> of(String topicId);

    default Map<Integer, Long> of(Topic topic) {
        return of(topic.id());
    }

    default long at(Partition partition) {
        return of(partition.topicId()).getOrDefault(partition.number(), 0L);
    }

    /** Compare-and-set, in order. Returns the moves that failed, since the offset was not at their {@code from}. */
    List<Move> advance(List<Move> moves);

    /** The partition's next offset, which no other transaction can move until this one ends. */
    long lock(Partition partition);
}
