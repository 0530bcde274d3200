package io.muster.messaging.kafka;

import io.muster.messaging.store.Database;
import io.smallrye.common.annotation.Identifier;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Gives each record of a topic to a service exactly once: in the transaction that moves the stored offset past it. */
@Singleton
public class Inlet {
    private final Database database;
    private final Positions positions;
    private final Persistence persistence;
    private final Progress progress;

    Inlet(
            Database database,
            @Identifier("stored-offsets") Positions positions,
            Persistence persistence,
            Progress progress) {
        this.database = database;
        this.positions = positions;
        this.persistence = persistence;
        this.progress = progress;
    }

    /** Handles the whole batch in one transaction. */
    public CompletionStage<Void> inOneTransaction(
            Message<ConsumerRecords<byte[], byte[]>> batch, Consumer<List<ConsumerRecord<byte[], byte[]>>> handler) {
        ConsumerRecords<byte[], byte[]> records = batch.getPayload();
        return consume(
                batch,
                () -> database.run(() -> {
                    List<ConsumerRecord<byte[], byte[]>> fresh = new ArrayList<>();
                    records.partitions().stream()
                            .sorted(Comparator.comparingInt(TopicPartition::partition))
                            .forEachOrdered(partition -> fresh.addAll(claim(partition, records.records(partition))));
                    handler.accept(fresh);
                }));
    }

    /** Runs {@code work} until it succeeds. It must {@link #claim} each record in a transaction of its own making. */
    public CompletionStage<Void> consume(Message<ConsumerRecords<byte[], byte[]>> batch, Runnable work) {
        return persistence.untilDone("Reading a batch", work) ? batch.ack() : CompletableFuture.completedFuture(null);
    }

    /** Whether the record is still to be dealt with. It counts as dealt with once the caller's transaction commits. */
    public boolean claim(ConsumerRecord<byte[], byte[]> record) {
        return !claim(new TopicPartition(record.topic(), record.partition()), List.of(record))
                .isEmpty();
    }

    /** Whether this service dealt with the record before its database was restored or rebuilt. */
    public boolean isReplay(ConsumerRecord<?, ?> record) {
        return positions.isReplay(record);
    }

    private List<ConsumerRecord<byte[], byte[]>> claim(
            TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> records) {
        database.afterCommit(progress::advanced);
        return positions.claim(partition, records);
    }
}
