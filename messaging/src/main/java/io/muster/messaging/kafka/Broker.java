package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.messaging.runtime.Turn;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The connection to Kafka, for all but consuming. Every call has a deadline. */
@Singleton
public class Broker {
    private static final Duration START_TIMEOUT = Duration.ofSeconds(60);
    static final Duration CALL_TIMEOUT = Duration.ofSeconds(4);
    private static final Duration SCAN_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration TAIL_WAIT = Duration.ofSeconds(10);
    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(10);

    private final Supplier<KafkaConsumer<byte[], byte[]>> scanners;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Map<Topic, List<TopicPartition>> partitions = new ConcurrentHashMap<>();

    public static final class UnavailableException extends RuntimeException {
        UnavailableException(Throwable cause) {
            super("Kafka is unavailable: " + cause, cause);
        }
    }

    Broker(@Identifier("default-kafka-broker") Map<String, Object> settings) {
        Map<String, Object> common = new HashMap<>(settings);
        common.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) CALL_TIMEOUT.toMillis());
        Map<String, Object> asking = new HashMap<>(common);
        asking.put("default.api.timeout.ms", (int) CALL_TIMEOUT.toMillis());
        admin = Admin.create(asking);
        scanners = () -> new KafkaConsumer<>(asking, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        Map<String, Object> sending = new HashMap<>(common);
        sending.put(ProducerConfig.ACKS_CONFIG, "all");
        sending.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        sending.put(ProducerConfig.LINGER_MS_CONFIG, 1);
        sending.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 * 1024);
        sending.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "gzip");
        sending.put(ProducerConfig.COMPRESSION_GZIP_LEVEL_CONFIG, 1);
        sending.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Topic.MAX_DEAD_LETTER_BYTES);
        sending.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, CALL_TIMEOUT.toMillis());
        sending.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, (int) SEND_TIMEOUT.toMillis());
        producer = new KafkaProducer<>(sending, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** The settings of a consumer that follows a topic in no group. */
    public static Map<String, Object> forTailing(Map<String, Object> settings) {
        Map<String, Object> tailing = new HashMap<>(settings);
        tailing.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) CALL_TIMEOUT.toMillis());
        tailing.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        tailing.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) TAIL_WAIT.toMillis());
        return tailing;
    }

    void createTopics(@Observes @Priority(Turn.FIRST) StartupEvent start) {
        var creations = admin.createTopics(
                Stream.of(Topic.values()).map(Topic::definition).toList(),
                new CreateTopicsOptions().timeoutMs((int) START_TIMEOUT.toMillis()));
        for (Future<Void> creation : creations.values().values()) {
            try {
                await(creation, START_TIMEOUT);
            } catch (UnavailableException e) {
                // A service that may not create topics waits for one that may, and is not ready meanwhile.
                if (!(e.getCause() instanceof TopicExistsException
                        || e.getCause() instanceof TopicAuthorizationException)) {
                    throw e;
                }
            }
        }
    }

    /** The offset that each partition's next record will get. */
    Map<Integer, Long> endOffsets(Topic topic, Duration timeout) {
        Map<TopicPartition, OffsetSpec> latest = partitionsOf(topic).stream()
                .collect(Collectors.toMap(Function.identity(), partition -> OffsetSpec.latest()));
        return await(admin.listOffsets(latest).all(), timeout).entrySet().stream()
                .collect(Collectors.toMap(
                        end -> end.getKey().partition(), end -> end.getValue().offset()));
    }

    /** Shows {@code reader} what the topic holds now, from the first record written at or after {@code since}. */
    void scan(Topic topic, Instant since, Consumer<ConsumerRecord<byte[], byte[]>> reader) {
        long deadline = System.nanoTime() + SCAN_TIMEOUT.toNanos();
        try (KafkaConsumer<byte[], byte[]> scanner = scanners.get()) {
            for (TopicPartition partition : partitionsOf(topic)) {
                scanner.assign(List.of(partition));
                long end = requireNonNull(scanner.endOffsets(List.of(partition)).get(partition));
                var first = scanner.offsetsForTimes(Map.of(partition, Math.max(0, since.toEpochMilli())))
                        .get(partition);
                scanner.seek(partition, first == null ? end : first.offset());
                while (scanner.position(partition) < end) {
                    if (System.nanoTime() - deadline > 0) {
                        throw new UnavailableException(new TimeoutException("reading " + topic.id()));
                    }
                    scanner.poll(Duration.ofMillis(200)).forEach(reader);
                }
            }
        }
    }

    /** Sends in order, and returns how many of the first records are safely in Kafka. It throws if that is none. */
    int send(List<ProducerRecord<byte[], byte[]>> records) {
        List<Future<?>> sends = new ArrayList<>();
        for (ProducerRecord<byte[], byte[]> record : records) {
            Future<?> send = producer.send(record);
            sends.add(send);
            // A send fails at once if the broker has been away too long, and each further one would block as long
            // again.
            if (send.isDone() && !succeeds(send)) {
                break;
            }
        }
        if (!sends.isEmpty()) {
            await(sends.get(0), SEND_TIMEOUT);
        }
        return (int) sends.stream().takeWhile(Broker::succeeds).count();
    }

    @PreDestroy
    void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }

    private List<TopicPartition> partitionsOf(Topic topic) {
        List<TopicPartition> known = partitions.get(topic);
        if (known == null) {
            var described = await(admin.describeTopics(List.of(topic.id())).allTopicNames(), CALL_TIMEOUT);
            known = requireNonNull(described.get(topic.id())).partitions().stream()
                    .map(each -> new TopicPartition(topic.id(), each.partition()))
                    .toList();
            partitions.put(topic, known);
        }
        return known;
    }

    private static boolean succeeds(Future<?> send) {
        try {
            await(send, SEND_TIMEOUT);
            return true;
        } catch (UnavailableException e) {
            return false;
        }
    }

    private static <T> T await(Future<T> result, Duration timeout) {
        try {
            return result.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new UnavailableException(requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            throw new UnavailableException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException(e);
        }
    }
}
