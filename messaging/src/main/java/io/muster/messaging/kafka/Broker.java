package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The connection to Kafka, for all but consuming. Every call has a deadline. */
@Singleton
public class Broker {

    static final Duration CALL_TIMEOUT = Duration.ofSeconds(4);
    private static final Duration SCAN_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration TAIL_WAIT = Duration.ofSeconds(10);
    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(10);

    private final Supplier<KafkaConsumer<byte[], byte[]>> scanners;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Leaders leaders;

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
        leaders = new Leaders(admin);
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

    Admin admin() {
        return admin;
    }

    /** The offset that each partition's next record will get. One without a leader is left out, unless all are. */
    Map<Integer, Long> endOffsets(Topic topic, Duration timeout) {
        return offsets(topic, OffsetSpec.latest(), timeout);
    }

    /** Likewise, that of each partition's oldest record. */
    Map<Integer, Long> startOffsets(Topic topic) {
        return offsets(topic, OffsetSpec.earliest(), CALL_TIMEOUT);
    }

    Leaders.Partitions partitions(String topic) {
        return leaders.of(topic, CALL_TIMEOUT);
    }

    boolean lacksALeader() {
        return leaders.lacksAny();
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

    /** Returns once Kafka has the record. */
    void send(ProducerRecord<byte[], byte[]> record) {
        await(producer.send(record), SEND_TIMEOUT);
    }

    /**
     * Sends in order, and returns the places in the list of those that are safely in Kafka with all before them in their
     * partition. It throws if that is none.
     */
    List<Integer> sendAll(List<ProducerRecord<byte[], byte[]>> records) {
        List<TopicPartition> targets = records.stream()
                .map(record -> new TopicPartition(
                        record.topic(), partitions(record.topic()).of(record.key())))
                .toList();
        List<Future<?>> sends = new ArrayList<>();
        for (ProducerRecord<byte[], byte[]> record : records) {
            Future<?> send = producer.send(record);
            sends.add(send);
            // A send fails at once if the broker has been away too long, and each further one would block as long
            // again.
            if (send.isDone() && failureOf(send).isPresent()) {
                break;
            }
        }
        List<Integer> safe = new ArrayList<>();
        Map<TopicPartition, UnavailableException> failed = new HashMap<>();
        for (int i = 0; i < sends.size(); i++) {
            TopicPartition target = targets.get(i);
            if (!failed.containsKey(target)) {
                failureOf(sends.get(i)).ifPresent(failure -> failed.put(target, failure));
            }
            if (!failed.containsKey(target)) {
                safe.add(i);
            }
        }
        if (!failed.isEmpty()) {
            leaders.doubt();
            if (safe.isEmpty()) {
                throw failed.values().iterator().next();
            }
        }
        return safe;
    }

    @PreDestroy
    void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }

    private Map<Integer, Long> offsets(Topic topic, OffsetSpec which, Duration timeout) {
        Leaders.Partitions partitions = leaders.of(topic.id(), timeout);
        Map<TopicPartition, OffsetSpec> led = partitionsOf(topic).stream()
                .filter(partition -> !partitions.leaderless().contains(partition.partition()))
                .collect(Collectors.toMap(Function.identity(), partition -> which));
        if (led.isEmpty()) {
            throw new UnavailableException(new LeaderNotAvailableException(topic.id() + " has no leader"));
        }
        try {
            return await(admin.listOffsets(led).all(), timeout).entrySet().stream()
                    .collect(Collectors.toMap(
                            each -> each.getKey().partition(),
                            each -> each.getValue().offset()));
        } catch (UnavailableException e) {
            leaders.doubt();
            throw e;
        }
    }

    private List<TopicPartition> partitionsOf(Topic topic) {
        return IntStream.range(0, partitions(topic.id()).count())
                .mapToObj(number -> new TopicPartition(topic.id(), number))
                .toList();
    }

    private static Optional<UnavailableException> failureOf(Future<?> send) {
        try {
            await(send, SEND_TIMEOUT);
            return Optional.empty();
        } catch (UnavailableException e) {
            return Optional.of(e);
        }
    }

    static <T> T await(Future<T> result, Duration timeout) {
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
