package io.muster.messaging.kafka;

import io.muster.engine.Replica;
import io.muster.messaging.runtime.Threads;
import io.smallrye.common.annotation.Blocking;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Feeds the replica the batches that Kafka's consumers fetch. */
@Singleton
public class BatchReader {
    private final Replica replica;
    private final OutageRetry retry;
    private final Executor helper = Executors.newSingleThreadExecutor(Threads.named("second-half"));

    BatchReader(Replica replica, OutageRetry retry) {
        this.replica = replica;
        this.retry = retry;
    }

    /** Every service reads this topic. One that reads others passes them to {@link #read} likewise. */
    @Incoming("events")
    @Blocking
    CompletionStage<Void> events(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return read(batch);
    }

    /** Goes on through any outage. The halves of a long backlog are read at the same time, as on two replicas. */
    public CompletionStage<Void> read(Message<ConsumerRecords<byte[], byte[]>> batch) {
        BatchSplitter.Halves halves = BatchSplitter.of(batch.getPayload());
        CompletableFuture<Boolean> second = halves.second().isEmpty()
                ? CompletableFuture.completedFuture(true)
                : CompletableFuture.supplyAsync(() -> read(halves.second()), helper);
        boolean firstIsDone = read(halves.first());
        return second.join() && firstIsDone ? batch.ack() : CompletableFuture.completedFuture(null);
    }

    private boolean read(List<List<ConsumerRecord<byte[], byte[]>>> portions) {
        return portions.stream()
                .map(portion -> portion.stream().map(Records::fromKafka).toList())
                .allMatch(records -> retry.untilDone("Reading a batch", () -> replica.read(records)));
    }
}
