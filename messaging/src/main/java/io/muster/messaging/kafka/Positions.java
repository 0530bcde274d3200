package io.muster.messaging.kafka;

import io.muster.messaging.store.Database;
import io.muster.messaging.store.Offsets;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Starts each assigned partition where the database says, since that is what the stored state reflects. Kafka's own
 * offsets say only how far this service once got, which is further if its database has been restored or rebuilt.
 */
@ApplicationScoped
@Identifier("stored-offsets")
public class Positions implements KafkaConsumerRebalanceListener {
    private final Database database;
    private final Offsets offsets;
    private final Persistence persistence;
    private final Map<TopicPartition, Long> stored = new ConcurrentHashMap<>();
    private final Map<TopicPartition, Long> onceReached = new ConcurrentHashMap<>();

    Positions(Database database, Offsets offsets, Persistence persistence) {
        this.database = database;
        this.offsets = offsets;
        this.persistence = persistence;
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        if (partitions.isEmpty()) {
            return;
        }
        boolean unused = persistence.untilDone("Finding where to start", () -> {
            var committed = consumer.committed(Set.copyOf(partitions));
            for (TopicPartition partition : partitions) {
                long next = load(partition);
                consumer.seek(partition, next);
                stored.put(partition, next);
                onceReached.put(
                        partition,
                        committed.get(partition) == null
                                ? 0
                                : committed.get(partition).offset());
            }
        });
    }

    /** Whether this service dealt with the record before its database was put back. */
    public boolean isReplay(ConsumerRecord<?, ?> record) {
        return record.offset() < onceReached.getOrDefault(new TopicPartition(record.topic(), record.partition()), 0L);
    }

    /**
     * Moves the stored offset past {@code records}, which are of one partition, within the caller's transaction.
     *
     * @return those that no replica has dealt with yet
     */
    <R extends ConsumerRecord<?, ?>> List<R> claim(TopicPartition partition, List<R> records) {
        long to = records.get(records.size() - 1).offset() + 1;
        long from = stored.getOrDefault(partition, 0L);
        if (from < to && !offsets.advance(partition, from, to)) {
            long actual = offsets.of(partition.topic()).getOrDefault(partition.partition(), 0L);
            if (actual < from) {
                throw new Persistence.FatalException(
                        "The database has gone back in time while this service ran; it must start again to catch up");
            }
            stored.put(partition, actual);
            return claim(partition, records);
        }
        database.afterCommit(() -> stored.merge(partition, to, Math::max));
        return records.stream().filter(record -> record.offset() >= from).toList();
    }

    private long load(TopicPartition partition) {
        return database.call(() -> offsets.of(partition.topic())).getOrDefault(partition.partition(), 0L);
    }
}
