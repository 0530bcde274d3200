package io.muster.messaging.kafka;

import io.muster.messaging.runtime.Threads;
import io.muster.messaging.store.Database;
import io.smallrye.common.annotation.Identifier;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jspecify.annotations.Nullable;

/** Gives each record of a topic to a service exactly once: in the transaction that moves the stored offset past it. */
@Singleton
public class Inlet {
    private final Database database;
    private final Positions positions;
    private final Persistence persistence;
    private final Progress progress;
    private final Executor helper = Executors.newSingleThreadExecutor(Threads.named("second-half"));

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

    /** Handles the batch in as few transactions as may be. Those of a long backlog run two at a time, as on two replicas. */
    public CompletionStage<Void> inTransactions(
            Message<ConsumerRecords<byte[], byte[]>> batch, Consumer<List<ConsumerRecord<byte[], byte[]>>> handler) {
        Portions.Halves halves = Portions.of(batch.getPayload());
        Consumer<List<ConsumerRecord<byte[], byte[]>>> transaction =
                records -> database.run(() -> handler.accept(claim(records)));
        return consume(batch, () -> {
            if (halves.second().isEmpty()) {
                halves.first().forEach(transaction);
            } else {
                atOnce(
                        () -> halves.first().forEach(transaction),
                        () -> halves.second().forEach(transaction));
            }
        });
    }

    /** Runs {@code work} until it succeeds. It must {@link #claim} each record in a transaction of its own making. */
    public CompletionStage<Void> consume(Message<ConsumerRecords<byte[], byte[]>> batch, Runnable work) {
        return persistence.untilDone("Reading a batch", work) ? batch.ack() : CompletableFuture.completedFuture(null);
    }

    /** Whether the record is still to be dealt with. It counts as dealt with once the caller's transaction commits. */
    public boolean claim(ConsumerRecord<byte[], byte[]> record) {
        return !claim(List.of(record)).isEmpty();
    }

    /** Whether this service dealt with the record before its database was restored or rebuilt. */
    public boolean isReplay(ConsumerRecord<?, ?> record) {
        return positions.isReplay(record);
    }

    /** Returns or throws only when both have ended, so that a repeat never overlaps either. */
    private void atOnce(Runnable here, Runnable elsewhere) {
        CompletableFuture<@Nullable Throwable> helped =
                CompletableFuture.runAsync(elsewhere, helper).handle((done, failure) -> failure);
        try {
            here.run();
        } finally {
            Throwable unused = helped.join();
        }
        Throwable failure = helped.join();
        if (failure != null && failure.getCause() instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
        }
    }

    private List<ConsumerRecord<byte[], byte[]>> claim(List<ConsumerRecord<byte[], byte[]>> records) {
        database.afterCommit(progress::advanced);
        return positions.claim(records.get(0).topic(), records);
    }
}
