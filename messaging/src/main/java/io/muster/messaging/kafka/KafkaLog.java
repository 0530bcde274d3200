package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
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
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The connection to Kafka, for all but consuming in a group. */
@Singleton
public class KafkaLog implements Log, AutoCloseable {

    static final Duration CALL_TIMEOUT = Duration.ofSeconds(4);
    private static final Duration SCAN_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration TAIL_WAIT = Duration.ofSeconds(10);
    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(10);

    private final Supplier<KafkaConsumer<byte[], byte[]>> scanners;
    private final Admin admin;
    private final BatchingProducer producer;
    private final Leaders leaders;

    public KafkaLog(@Identifier("default-kafka-broker") Map<String, Object> settings) {
        Map<String, Object> common = new HashMap<>(settings);
        common.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) CALL_TIMEOUT.toMillis());
        Map<String, Object> asking = new HashMap<>(common);
        asking.put("default.api.timeout.ms", (int) CALL_TIMEOUT.toMillis());
        admin = Admin.create(asking);
        leaders = new Leaders(admin);
        scanners = () -> new KafkaConsumer<>(asking, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        producer = new BatchingProducer(common, CALL_TIMEOUT, SEND_TIMEOUT);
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

    BatchingProducer producer() {
        return producer;
    }

    @Override
    public Map<Integer, Long> endOffsets(Topic topic, Duration timeout) {
        return offsets(topic, OffsetSpec.latest(), timeout);
    }

    @Override
    public Map<Integer, Long> startOffsets(Topic topic) {
        return offsets(topic, OffsetSpec.earliest(), CALL_TIMEOUT);
    }

    @Override
    public Map<Integer, Long> offsetsAt(Topic topic, Instant time) {
        // The ends come first, or a record that is written in between would count as old.
        Map<Integer, Long> offsets = new HashMap<>(endOffsets(topic, CALL_TIMEOUT));
        Map<Integer, Long> found =
                offsets(topic, OffsetSpec.forTimestamp(Math.max(0, time.toEpochMilli())), CALL_TIMEOUT);
        offsets.keySet().retainAll(found.keySet());
        found.forEach(
                (partition, offset) -> offsets.computeIfPresent(partition, (any, end) -> offset < 0 ? end : offset));
        return offsets;
    }

    @Override
    public void deleteBefore(Topic topic, Map<Integer, Long> offsets) {
        Map<TopicPartition, RecordsToDelete> deletions = new HashMap<>();
        offsets.forEach((number, offset) ->
                deletions.put(new TopicPartition(topic.id(), number), RecordsToDelete.beforeOffset(offset)));
        await(admin.deleteRecords(deletions).all(), SEND_TIMEOUT);
    }

    @Override
    public Partitions partitions(String topic) {
        return leaders.of(topic, CALL_TIMEOUT);
    }

    boolean lacksALeader() {
        return leaders.lacksAny();
    }

    @Override
    public void read(Partition partition, long from, long to, Consumer<LogRecord> reader) {
        withScanner(scanner -> {
            TopicPartition place = Records.topicPartition(partition);
            scanner.assign(List.of(place));
            poll(scanner, place, from, to, reader);
        });
    }

    @Override
    public void scan(Topic topic, Instant since, Consumer<LogRecord> reader) {
        withScanner(scanner -> {
            for (TopicPartition place : partitionsOf(topic)) {
                scanner.assign(List.of(place));
                long end = requireNonNull(scanner.endOffsets(List.of(place)).get(place));
                var first = scanner.offsetsForTimes(Map.of(place, Math.max(0, since.toEpochMilli())))
                        .get(place);
                poll(scanner, place, first == null ? end : first.offset(), end, reader);
            }
        });
    }

    @Override
    public void send(OutgoingRecord record) {
        Future<?> send = producer.add(Records.toKafka(record));
        producer.flush();
        try {
            await(send, SEND_TIMEOUT);
        } catch (LogUnavailableException e) {
            throw e.getCause() instanceof RecordTooLargeException ? new TooLargeException(e.getCause()) : e;
        }
    }

    @Override
    public List<Integer> sendAll(List<OutgoingRecord> records) {
        List<TopicPartition> targets = records.stream()
                .map(record -> new TopicPartition(
                        record.topic(), partitions(record.topic()).of(record.key())))
                .toList();
        List<Future<?>> sends = new ArrayList<>();
        for (OutgoingRecord record : records) {
            Future<?> send = producer.add(Records.toKafka(record));
            sends.add(send);
            // A send fails at once if the broker has been away too long, and each further one would block as long
            // again.
            if (send.isDone() && failureOf(send).isPresent()) {
                break;
            }
        }
        producer.flush();
        List<Integer> safe = new ArrayList<>();
        Map<TopicPartition, LogUnavailableException> failed = new HashMap<>();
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

    @Override
    @PreDestroy
    public void close() {
        producer.close();
        admin.close(Duration.ZERO);
    }

    private void withScanner(Consumer<KafkaConsumer<byte[], byte[]>> use) {
        try (KafkaConsumer<byte[], byte[]> scanner = scanners.get()) {
            use.accept(scanner);
        } catch (KafkaException e) {
            throw new LogUnavailableException(e);
        }
    }

    private static void poll(
            KafkaConsumer<byte[], byte[]> scanner,
            TopicPartition place,
            long from,
            long to,
            Consumer<LogRecord> reader) {
        long deadline = System.nanoTime() + SCAN_TIMEOUT.toNanos();
        scanner.seek(place, from);
        while (scanner.position(place) < to) {
            if (System.nanoTime() - deadline > 0) {
                throw new LogUnavailableException("reading " + place + " takes too long");
            }
            for (ConsumerRecord<byte[], byte[]> record : scanner.poll(Duration.ofMillis(200))) {
                if (record.offset() < to) {
                    reader.accept(Records.fromKafka(record));
                }
            }
        }
    }

    private Map<Integer, Long> offsets(Topic topic, OffsetSpec which, Duration timeout) {
        Leaders.Partitions partitions = leaders.of(topic.id(), timeout);
        Map<TopicPartition, OffsetSpec> led = partitionsOf(topic).stream()
                .filter(partition -> !partitions.leaderless().contains(partition.partition()))
                .collect(Collectors.toMap(Function.identity(), partition -> which));
        if (led.isEmpty()) {
            throw new LogUnavailableException(topic.id() + " has no leader");
        }
        try {
            return await(admin.listOffsets(led).all(), timeout).entrySet().stream()
                    .collect(Collectors.toMap(
                            each -> each.getKey().partition(),
                            each -> each.getValue().offset()));
        } catch (LogUnavailableException e) {
            leaders.doubt();
            throw e;
        }
    }

    private List<TopicPartition> partitionsOf(Topic topic) {
        return IntStream.range(0, partitions(topic.id()).count())
                .mapToObj(number -> new TopicPartition(topic.id(), number))
                .toList();
    }

    private static Optional<LogUnavailableException> failureOf(Future<?> send) {
        try {
            await(send, SEND_TIMEOUT);
            return Optional.empty();
        } catch (LogUnavailableException e) {
            return Optional.of(e);
        }
    }

    static <T> T await(Future<T> result, Duration timeout) {
        try {
            return result.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new LogUnavailableException(requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            throw new LogUnavailableException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LogUnavailableException(e);
        }
    }
}
