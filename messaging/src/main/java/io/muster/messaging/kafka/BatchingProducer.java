package io.muster.messaging.kafka;

import io.muster.engine.log.Topic;
import io.muster.messaging.runtime.ThreadLoop;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Holds records back until its caller has added them all, so that they reach the broker in one request. Each further request
 * would cost a sync of every partition, and a transaction in every service.
 */
final class BatchingProducer {
    /** Reached only by a caller that takes this long to add its records. */
    private static final int LONGEST_HOLD_MILLIS = 200;

    private final KafkaProducer<byte[], byte[]> producer;

    /** A flush waits for every caller's records, so no caller runs it: another's partition may have no leader. */
    private final ThreadLoop flusher = new ThreadLoop("kafka-flusher", this::flushNow);

    BatchingProducer(Map<String, Object> settings, Duration callTimeout, Duration sendTimeout) {
        Map<String, Object> sending = new HashMap<>(settings);
        sending.put(ProducerConfig.ACKS_CONFIG, "all");
        sending.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        sending.put(ProducerConfig.LINGER_MS_CONFIG, LONGEST_HOLD_MILLIS);
        sending.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 * 1024);
        sending.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "gzip");
        sending.put(ProducerConfig.COMPRESSION_GZIP_LEVEL_CONFIG, 1);
        sending.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Topic.MAX_DEAD_LETTER_BYTES);
        sending.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, callTimeout.toMillis());
        sending.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, (int) sendTimeout.toMillis());
        producer = new KafkaProducer<>(sending, new ByteArraySerializer(), new ByteArraySerializer());
        flusher.start();
    }

    Future<?> add(ProducerRecord<byte[], byte[]> record) {
        try {
            return producer.send(record);
        } catch (KafkaException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Sends what has been added, without waiting for it. */
    void flush() {
        flusher.wake();
    }

    void close() {
        producer.close(Duration.ZERO);
        flusher.stop();
    }

    private Duration flushNow() {
        producer.flush();
        return Duration.ofDays(1);
    }
}
