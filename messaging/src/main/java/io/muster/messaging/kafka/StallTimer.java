package io.muster.messaging.kafka;

import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** How long some queues' heads have stayed where they are, as far as looking now and then can tell. For one thread. */
final class StallTimer<K> {
    private record Head(long position, Instant since) {}

    private Map<K, Head> heads = Map.of();

    /** Takes the position of the head of each queue that is not empty, and gives the longest that one has not moved. */
    Duration after(Map<K, Long> positions, Instant now) {
        Map<K, Head> next = new HashMap<>();
        positions.forEach((queue, position) -> {
            Head former = heads.get(queue);
            next.put(queue, former != null && former.position() == position ? former : new Head(position, now));
        });
        heads = next;
        return next.values().stream()
                .map(head -> Duration.between(head.since(), now))
                .reduce(Duration.ZERO, Durations::longer);
    }
}
