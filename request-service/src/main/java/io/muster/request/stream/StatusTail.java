package io.muster.request.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.Facets;
import io.muster.core.json.Json;
import io.muster.engine.log.Topic;
import io.muster.messaging.kafka.KafkaLog;
import io.muster.messaging.runtime.ThreadLoop;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Follows {@code muster.status} from its end, in no consumer group, since every replica needs all of it. */
final class StatusTail {
    private static final Duration POLL = Duration.ofSeconds(10);
    private static final Duration UNTIL_THE_TOPIC_EXISTS = Duration.ofMillis(250);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Subscribers subscribers;
    private final ThreadLoop loop = new ThreadLoop("status-tail", this::read);
    private volatile boolean following;

    StatusTail(Map<String, Object> brokerSettings, Subscribers subscribers) {
        consumer = new KafkaConsumer<>(
                KafkaLog.forTailing(brokerSettings), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        this.subscribers = subscribers;
    }

    /** Whether it has found the topic's end. Before that, a stream would miss changes. */
    boolean isFollowing() {
        return following;
    }

    void start() {
        loop.start();
    }

    void stop() {
        following = false;
        consumer.wakeup();
        loop.stop();
    }

    private Duration read() {
        try {
            return poll();
        } catch (WakeupException stopping) {
            return POLL;
        }
    }

    private Duration poll() {
        if (!following) {
            List<TopicPartition> partitions = consumer.partitionsFor(Topic.STATUS.id()).stream()
                    .map(each -> new TopicPartition(each.topic(), each.partition()))
                    .toList();
            if (partitions.isEmpty()) {
                return UNTIL_THE_TOPIC_EXISTS;
            }
            consumer.assign(partitions);
            consumer.endOffsets(partitions).forEach(consumer::seek);
            following = true;
        }
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
        if (!records.isEmpty()) {
            subscribers.publish(
                    StreamSupport.stream(records.spliterator(), false).flatMap(record -> change(record).stream()));
        }
        return Duration.ZERO;
    }

    /** The status is passed on as it came, so that a newer status-service's fields get through. */
    private static Optional<Backlog.Change> change(ConsumerRecord<byte[], byte[]> record) {
        Header former = record.headers().lastHeader(Facets.FORMER_HEADER);
        return Json.readWhole(record.value(), Facets.class)
                .map(after -> new Backlog.Change(
                        former == null
                                ? after
                                : Json.readWhole(former.value(), Facets.class).orElse(after),
                        after,
                        "data: "
                                + new String(record.value(), UTF_8)
                                        .replace('\n', ' ')
                                        .replace('\r', ' ') + "\n\n"));
    }
}
