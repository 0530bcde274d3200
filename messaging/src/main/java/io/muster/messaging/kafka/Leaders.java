package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.muster.engine.log.Log;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Which partitions have a leader. Kafka is asked again only after a call has failed, and then until all have one. */
final class Leaders {
    private static final long FRESH_NANOS = Duration.ofSeconds(1).toNanos();

    /** The partitions of one topic, by their numbers. */
    record Partitions(int count, Set<Integer> leaderless, long askedAt) implements Log.Partitions {
        /** As Kafka's own producer chooses. */
        @Override
        public int of(byte @Nullable [] key) {
            return key == null ? 0 : Utils.toPositive(Utils.murmur2(key)) % count;
        }
    }

    private final Admin admin;
    private final Map<String, Partitions> known = new ConcurrentHashMap<>();

    Leaders(Admin admin) {
        this.admin = admin;
    }

    Partitions of(String topic, Duration timeout) {
        Partitions partitions = known.get(topic);
        if (partitions == null
                || (!partitions.leaderless().isEmpty() && System.nanoTime() - partitions.askedAt() > FRESH_NANOS)) {
            List<TopicPartitionInfo> all = requireNonNull(
                            KafkaLog.await(admin.describeTopics(List.of(topic)).allTopicNames(), timeout)
                                    .get(topic))
                    .partitions();
            Set<Integer> leaderless = all.stream()
                    .filter(each -> each.leader() == null || each.leader().isEmpty())
                    .map(TopicPartitionInfo::partition)
                    .collect(toSet());
            partitions = new Partitions(all.size(), leaderless, System.nanoTime());
            known.put(topic, partitions);
        }
        return partitions;
    }

    boolean lacksAny() {
        return known.values().stream()
                .anyMatch(partitions -> !partitions.leaderless().isEmpty());
    }

    void doubt() {
        known.clear();
    }
}
