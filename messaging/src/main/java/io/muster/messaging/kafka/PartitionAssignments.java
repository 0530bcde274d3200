package io.muster.messaging.kafka;

import io.muster.engine.Engine;
import io.muster.engine.Replica;
import io.muster.engine.backup.Restore;
import io.muster.engine.log.Log;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Positions;
import io.muster.engine.runtime.FatalException;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Starts each assigned partition where the replica says, and not where the consumer group left off. */
@ApplicationScoped
@Identifier("stored-offsets")
public class PartitionAssignments implements KafkaConsumerRebalanceListener {
    private final Replica replica;
    private final Positions positions;
    private final OutageRetry retry;
    private final Log log;
    private volatile boolean logIsWhole;

    PartitionAssignments(Replica replica, Engine engine, OutageRetry retry) {
        this.replica = replica;
        this.retry = retry;
        positions = engine.positions();
        log = engine.log();
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        if (!partitions.isEmpty()) {
            boolean unused = retry.untilDone("Finding where to start", () -> seek(consumer, Set.copyOf(partitions)));
        }
    }

    @Override
    public void onPartitionsRevoked(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        partitions.stream().map(Records::partition).forEach(positions::revoke);
    }

    @Override
    public void onPartitionsLost(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        onPartitionsRevoked(consumer, partitions);
    }

    /** Each consumer reads one topic. */
    private void seek(Consumer<?, ?> consumer, Set<TopicPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> known = consumer.committed(partitions);
        TreeMap<Partition, Long> committed = new TreeMap<>();
        for (TopicPartition place : partitions) {
            OffsetAndMetadata offset = known.get(place);
            committed.put(Records.partition(place), offset == null ? 0 : offset.offset());
        }
        if (!logIsWhole && committed.firstKey().topic() == Topic.EVENTS) {
            if (Restore.isUnfinished(log)) {
                throw FatalException.unfinishedRestore();
            }
            logIsWhole = true;
        }
        replica.assign(committed.firstKey().topic(), committed)
                .forEach((partition, start) -> consumer.seek(Records.topicPartition(partition), start));
    }
}
