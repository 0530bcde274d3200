package io.muster.messaging.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.muster.core.json.Json;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Topic;
import io.muster.messaging.runtime.ThreadLoop;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Records that matter only to whoever is listening now. They go through no outbox and move no offset, every replica hears
 * all of them, and one that is lost is not sent again.
 */
@Singleton
public class TransientTopics {
    private static final Duration POLL = Duration.ofSeconds(10);

    /** Nobody waits for an older record. It is generous, since the sender's clock is not ours. */
    private static final Duration STALE = Duration.ofMinutes(2);

    private final Map<String, Object> settings;
    private final KafkaLog broker;
    private final InstantSource clock;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    TransientTopics(
            @Identifier("default-kafka-broker") Map<String, Object> settings, KafkaLog broker, InstantSource clock) {
        this.settings = KafkaLog.forTailing(settings);
        this.broker = broker;
        this.clock = clock;
    }

    /** Returns once Kafka has the record. */
    public void say(Topic topic, String key, Record value) {
        broker.send(new OutgoingRecord(
                topic.id(), key.getBytes(UTF_8), Json.write(value).getBytes(UTF_8), List.of()));
    }

    /** From now on, gives {@code reader} each well-formed record with a wanted key, on a thread of the topic's own. */
    public <T extends Record> void listen(Topic topic, Class<T> type, Predicate<String> wanted, Consumer<T> reader) {
        Listener listener = new Listener(topic, record -> {
            if (record.key() != null && wanted.test(new String(record.key(), UTF_8))) {
                Json.readWhole(record.value(), type).ifPresent(reader);
            }
        });
        listeners.add(listener);
        listener.loop.start();
    }

    void stop(@Observes ShutdownEvent stop) {
        listeners.forEach(Listener::stop);
    }

    private final class Listener {
        private final TopicPartition partition;
        private final Consumer<ConsumerRecord<byte[], byte[]>> reader;
        private final KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        private final Instant since = clock.instant();
        private final ThreadLoop loop;

        private boolean placed;

        Listener(Topic topic, Consumer<ConsumerRecord<byte[], byte[]>> reader) {
            this.reader = reader;
            partition = new TopicPartition(topic.id(), 0);
            loop = new ThreadLoop(topic.id(), this::poll);
        }

        void stop() {

            consumer.wakeup();
            loop.stop();
        }

        private Duration poll() {

            try {
                place();
                long oldest = clock.instant().minus(STALE).toEpochMilli();
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
                    if (record.timestamp() >= oldest) {
                        reader.accept(record);
                    }
                }
                return Duration.ZERO;
            } catch (WakeupException stopping) {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
                return STALE;
            }
        }

        /** By time, so that nothing is missed between the service's start and this thread's first call. */
        private void place() {
            if (!placed) {
                consumer.assign(List.of(partition));
                long end =
                        requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
                var first = consumer.offsetsForTimes(Map.of(partition, since.toEpochMilli()))
                        .get(partition);
                consumer.seek(partition, first == null ? end : first.offset());
                placed = true;
            }
        }
    }
}
