package io.muster.messaging.kafka;

import io.muster.messaging.store.Database;
import io.muster.messaging.store.Offsets;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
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
    private final LogBeginning beginning;
    private final Map<TopicPartition, Long> stored = new ConcurrentHashMap<>();
    private final Map<TopicPartition, Long> onceReached = new ConcurrentHashMap<>();

    /** Kafka's offset for each partition that is assigned to this replica. */
    private final Map<TopicPartition, Long> marked = new ConcurrentHashMap<>();

    Positions(Database database, Offsets offsets, Persistence persistence, LogBeginning beginning) {
        this.beginning = beginning;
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
            beginning.require(consumer.beginningOffsets(partitions.stream()
                            .filter(each -> each.topic().equals(Topic.EVENTS.id()))
                            .toList())
                    .values());
            var committed = consumer.committed(Set.copyOf(partitions));
            for (TopicPartition partition : partitions) {
                OffsetAndMetadata mark = committed.get(partition);
                long reached = mark == null ? 0 : mark.offset();
                consumer.seek(partition, load(partition));
                onceReached.put(partition, reached);
                marked.put(partition, reached);
            }
            // Asked last, since another replica may still be moving the stored offsets.
            Map<TopicPartition, Long> known = Map.copyOf(stored);
            consumer.endOffsets(partitions).forEach((partition, end) -> {
                if (end < known.getOrDefault(partition, 0L)) {
                    throw Persistence.FatalException.aheadOf(partition.topic());
                }
            });
        });
    }

    @Override
    public void onPartitionsRevoked(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        partitions.forEach(marked::remove);
    }

    @Override
    public void onPartitionsLost(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        onPartitionsRevoked(consumer, partitions);
    }

    /** The stored offsets of this replica's partitions, where they are past Kafka's. */
    Map<TopicPartition, Long> unmarked() {
        Map<TopicPartition, Long> ahead = new HashMap<>(stored);
        ahead.entrySet().removeIf(each -> !isPastMark(each.getKey(), each.getValue()));
        return ahead;
    }

    /** Moves the consumer's offsets in Kafka up to these, and never back. Call it on the consumer's own thread. */
    void mark(Consumer<?, ?> consumer, Map<TopicPartition, Long> reached, Duration timeout) {
        Map<TopicPartition, OffsetAndMetadata> marks = new HashMap<>();
        reached.forEach((partition, offset) -> {
            if (consumer.assignment().contains(partition) && isPastMark(partition, offset)) {
                marks.put(partition, new OffsetAndMetadata(offset));
            }
        });
        if (!marks.isEmpty()) {
            consumer.commitSync(marks, timeout);
            marks.forEach((partition, mark) -> marked.put(partition, mark.offset()));
        }
    }

    private boolean isPastMark(TopicPartition partition, long offset) {
        return offset > marked.getOrDefault(partition, Long.MAX_VALUE);
    }

    /** Whether this service dealt with the record before its database was put back. */
    public boolean isReplay(ConsumerRecord<?, ?> record) {
        return record.offset() < onceReached.getOrDefault(new TopicPartition(record.topic(), record.partition()), 0L);
    }

    /**
     * Moves the stored offsets past {@code records}, which are of one topic, within the caller's transaction.
     *
     * @return those that no replica has dealt with yet
     */
    <R extends ConsumerRecord<?, ?>> List<R> claim(String topic, List<R> records) {
        Map<Integer, Long> ends = new TreeMap<>();
        records.forEach(record -> ends.put(record.partition(), record.offset() + 1));
        Map<Integer, Long> starts = new HashMap<>();
        List<Offsets.Move> moves = new ArrayList<>();
        ends.forEach((number, to) -> {
            TopicPartition partition = new TopicPartition(topic, number);
            moves.add(new Offsets.Move(partition, stored.getOrDefault(partition, 0L), to));
        });
        advance(moves).forEach(move -> starts.put(move.partition().partition(), move.from()));
        database.afterCommit(() -> moves.forEach(move -> stored.merge(move.partition(), move.to(), Math::max)));
        return records.stream()
                .filter(record -> record.offset() >= starts.getOrDefault(record.partition(), Long.MAX_VALUE))
                .toList();
    }

    /** Returns the moves as they were made. One that another replica has made a part of starts from where that one got. */
    private List<Offsets.Move> advance(List<Offsets.Move> wanted) {
        List<Offsets.Move> made = new ArrayList<>(wanted);
        made.removeIf(move -> move.from() >= move.to());
        for (Offsets.Move failed : offsets.advance(made)) {
            long actual = offsets.of(failed.partition().topic())
                    .getOrDefault(failed.partition().partition(), 0L);
            if (actual < failed.from()) {
                throw Persistence.FatalException.wentBack();
            }
            stored.merge(failed.partition(), actual, Math::max);
            made.remove(failed);
            made.addAll(advance(List.of(new Offsets.Move(failed.partition(), actual, failed.to()))));
        }
        return made;
    }

    private long load(TopicPartition partition) {
        long earlier = stored.getOrDefault(partition, 0L);
        long next = database.call(() -> offsets.of(partition.topic())).getOrDefault(partition.partition(), 0L);
        if (next < earlier) {
            throw Persistence.FatalException.wentBack();
        }
        stored.merge(partition, next, Math::max);
        return next;
    }
}
