package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNullElseGet;

import io.muster.engine.Engine;
import io.muster.engine.Replica;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Positions;
import io.muster.engine.runtime.Loop;
import io.muster.messaging.runtime.ThreadLoop;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Feeds the replica the request topics that teams have to themselves. Which there are changes while it runs, so they are no channel. */
@Singleton
public class TeamTopics {
    private static final Logger LOG = Logger.getLogger(TeamTopics.class);
    private static final Duration POLL = Duration.ofSeconds(1);

    private final Map<String, Object> settings;
    private final Replica replica;
    private final Positions positions;
    private final PartitionAssignments assignments;
    private final TopicSetup setup;
    private final OutageRetry retry;
    private final Loop loop = new ThreadLoop("team-topics", this::round);
    private Supplier<Set<String>> wanted = Set::of;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;

    TeamTopics(
            @Identifier("default-kafka-broker") Map<String, Object> broker,
            Replica replica,
            Engine engine,
            @Identifier("stored-offsets") PartitionAssignments assignments,
            TopicSetup setup,
            OutageRetry retry) {
        this.replica = replica;
        this.assignments = assignments;
        this.setup = setup;
        this.retry = retry;
        positions = engine.positions();
        settings = new HashMap<>(broker);
        settings.putAll(Map.of(
                ConsumerConfig.GROUP_ID_CONFIG,
                "muster.request-service.team-requests",
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                false,
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed",
                ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG,
                10_000,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                3000,
                // Few, so that one team's burst leaves the others their turns.
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                20,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                16 * 1024));
    }

    public void follow(Supplier<Set<String>> topics) {
        wanted = topics;
        loop.start();
    }

    void stop(@Observes ShutdownEvent stop) {
        loop.stop();
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(POLL));
        }
    }

    private Duration round() {
        Set<String> topics = wanted.get();
        if (consumer == null && topics.isEmpty()) {
            return POLL;
        }
        KafkaConsumer<byte[], byte[]> open = requireNonNullElseGet(
                consumer,
                () -> new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
        consumer = open;
        if (!open.subscription().equals(topics)) {
            for (String topic : topics) {
                setup.createLike(Topic.REQUESTS, topic);
                setup.createLike(Topic.REPLIES, Topic.repliesFor(topic));
            }
            open.subscribe(topics, new Assignments(open));
        }
        if (topics.isEmpty()) {
            return POLL;
        }
        ConsumerRecords<byte[], byte[]> batch = open.poll(POLL);
        for (TopicPartition place : batch.partitions()) {
            List<LogRecord> records =
                    batch.records(place).stream().map(Records::fromKafka).toList();
            if (!retry.untilDone("Reading " + place.topic(), () -> replica.read(records))) {
                return POLL;
            }
            commit(open, place, records.get(records.size() - 1).offset() + 1);
        }
        return Duration.ZERO;
    }

    /** Their events are in the log by now, so a rebuilt service must not obey them again. */
    private void commit(KafkaConsumer<byte[], byte[]> open, TopicPartition place, long next) {
        if (positions.mayCommit(Records.partition(place), next)) {
            try {
                open.commitSync(Map.of(place, new OffsetAndMetadata(next)), KafkaLog.CALL_TIMEOUT);
                positions.committed(Records.partition(place), next);
            } catch (KafkaException e) {
                LOG.debug("An offset was not committed, and the next one will stand for it", e);
            }
        }
    }

    private final class Assignments implements ConsumerRebalanceListener {
        private final KafkaConsumer<byte[], byte[]> open;

        Assignments(KafkaConsumer<byte[], byte[]> open) {
            this.open = open;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            assignments.onPartitionsAssigned(open, partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            assignments.onPartitionsRevoked(open, partitions);
        }
    }
}
