package io.muster.provisioner;

import io.muster.messaging.kafka.BatchReader;
import io.smallrye.common.annotation.Blocking;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

@Singleton
class PausesChannel {
    private final BatchReader batches;

    PausesChannel(BatchReader batches) {
        this.batches = batches;
    }

    @Incoming("pauses")
    @Blocking
    CompletionStage<Void> read(Message<ConsumerRecords<byte[], byte[]>> batch) {
        return batches.read(batch);
    }
}
