package io.muster.messaging.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.backup.BackupRecord;
import io.muster.engine.backup.Restore;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.Topic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** The Kafka that a backup is restored to, while no service runs. */
public final class RestoreTarget implements AutoCloseable {

    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
    private static final int RECORDS_AT_ONCE = 1000;
    private static final int CHARACTERS_AT_ONCE = 4 * 1024 * 1024;

    private final KafkaLog log;
    private final Optional<Integer> copies;
    private final List<Future<?>> sends = new ArrayList<>();
    private long characters;
    private String topic = "";

    public enum Contents {
        EMPTY,
        UNFINISHED_RESTORE,
        EVENTS
    }

    public RestoreTarget(String servers, Optional<Path> settingsFile, Optional<Integer> copies) {
        log = new KafkaLog(ClientSettings.settings(servers, settingsFile));
        this.copies = copies;
    }

    /** Makes the topics as a service would, and says what the log has. */
    public Contents prepare() throws InterruptedException {
        new TopicSetup(log, copies).createAndCheck();
        if (awaitEnds().values().stream().allMatch(end -> end == 0)) {
            return Contents.EMPTY;
        }
        return Restore.isUnfinished(log) ? Contents.UNFINISHED_RESTORE : Contents.EVENTS;
    }

    /** Those that have a replica which reads the log, or which has died in the last few seconds. */
    public List<String> runningServices() {
        return Stream.of("request-service", "provisioner-service", "classifier-service", "status-service")
                .filter(service -> hasMembers("muster." + service + ".events"))
                .toList();
    }

    public void write(Restore restore) throws IOException {
        restore.writeTo(this::send);
        awaitSends();
    }

    @Override
    public void close() {
        log.close();
    }

    /** A topic that has just been made has no leaders yet. */
    private Map<Integer, Long> awaitEnds() throws InterruptedException {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (true) {
            try {
                Map<Integer, Long> ends = log.endOffsets(Topic.EVENTS, KafkaLog.CALL_TIMEOUT);
                if (ends.size() < log.partitions(Topic.EVENTS.id()).count()) {
                    throw new LogUnavailableException("a partition of " + Topic.EVENTS.id() + " has no leader");
                }
                return ends;
            } catch (LogUnavailableException e) {
                if (System.nanoTime() - deadline > 0) {
                    throw e;
                }
                Thread.sleep(BETWEEN_LOOKS.toMillis());
            }
        }
    }

    private boolean hasMembers(String group) {
        var options = new DescribeConsumerGroupsOptions().timeoutMs((int) TIMEOUT.toMillis());
        try {
            return KafkaLog.await(
                            log.admin()
                                    .describeConsumerGroups(List.of(group), options)
                                    .all(),
                            TIMEOUT)
                    .values()
                    .stream()
                    .anyMatch(described -> !described.members().isEmpty());
        } catch (LogUnavailableException e) {
            if (e.getCause() instanceof GroupIdNotFoundException) {
                return false;
            }
            throw e;
        }
    }

    /** The key chooses the partition, since this topic may have another number of them than the former. */
    private void send(BackupRecord record) {
        if (!record.topic().equals(topic) || sends.size() == RECORDS_AT_ONCE || characters > CHARACTERS_AT_ONCE) {
            awaitSends();
        }
        topic = record.topic();
        ProducerRecord<byte[], byte[]> sent = new ProducerRecord<>(
                topic,
                null,
                Math.max(0, record.at().toEpochMilli()),
                record.key().getBytes(UTF_8),
                record.value().getBytes(UTF_8));
        record.headers().forEach((name, text) -> sent.headers().add(name, text.getBytes(UTF_8)));
        Future<?> send = log.producer().add(sent);
        if (send.isDone()) {
            // It may have failed at once, and each further send would block as long again.
            KafkaLog.await(send, TIMEOUT);
        }
        sends.add(send);
        characters += record.value().length();
    }

    private void awaitSends() {
        log.producer().flush();
        sends.forEach(send -> KafkaLog.await(send, TIMEOUT));
        sends.clear();
        characters = 0;
    }
}
