package io.muster.messaging.kafka;

import static java.util.Objects.requireNonNull;

import io.muster.core.text.Durations;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.KeepHistory;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.jboss.logging.Logger;

/** Kafka frees a record's space only with a whole segment that is closed, by default after a week. A short history needs shorter ones. */
@Singleton
public class SegmentAges {
    private static final Logger LOG = Logger.getLogger(SegmentAges.class);
    private static final Duration SHORTEST_SEGMENT = Duration.ofSeconds(10);

    private final Admin admin;

    SegmentAges(KafkaLog broker) {
        admin = broker.admin();
    }

    /** It only ever lowers a setting. A topic that cannot be changed is still trimmed, and only keeps its disk space longer. */
    public void shortenFor(KeepHistory keep) {
        Duration segment = Durations.longer(keep.betweenSnapshots(), SHORTEST_SEGMENT);
        for (Topic topic : List.of(Topic.EVENTS, Topic.SNAPSHOTS, Topic.AUDIT)) {
            lower(topic, Map.of("segment.ms", segment));
        }
        for (Topic topic : List.of(Topic.STATUS, Topic.POOL_STATUS)) {
            lower(topic, Map.of("segment.ms", segment, "delete.retention.ms", keep.time()));
        }
    }

    private void lower(Topic topic, Map<String, Duration> most) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.id());
        try {
            Config now = requireNonNull(
                    KafkaLog.await(admin.describeConfigs(List.of(resource)).all(), KafkaLog.CALL_TIMEOUT)
                            .get(resource));
            List<AlterConfigOp> changes = most.entrySet().stream()
                    .filter(each -> now.get(each.getKey()) != null
                            && Long.parseLong(now.get(each.getKey()).value())
                                    > each.getValue().toMillis())
                    .map(each -> new AlterConfigOp(
                            new ConfigEntry(
                                    each.getKey(),
                                    String.valueOf(each.getValue().toMillis())),
                            AlterConfigOp.OpType.SET))
                    .toList();
            if (!changes.isEmpty()) {
                KafkaLog.await(
                        admin.incrementalAlterConfigs(Map.of(resource, changes)).all(), KafkaLog.CALL_TIMEOUT);
            }
        } catch (LogUnavailableException e) {
            LOG.warnf(
                    "The segments of %s could not be shortened, so its disk space is freed later: %s",
                    topic.id(), e.getMessage());
        }
    }
}
