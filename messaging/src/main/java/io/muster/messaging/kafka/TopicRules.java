package io.muster.messaging.kafka;

import io.muster.engine.log.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;

/** What Muster asks of a topic that it makes, and what it needs of one that somebody else has made. */
final class TopicRules {
    static final int SAFE_COPIES = 3;

    private static final String MOST_BYTES = "max.message.bytes";
    private static final String IN_SYNC = "min.insync.replicas";
    private static final String UNCLEAN = "unclean.leader.election.enable";
    private static final String CLEANUP = "cleanup.policy";

    /** The most that the common hosted clusters allow in a record. */
    private static final int HOSTED_BYTES = 8 * 1024 * 1024;

    /** Kafka's default, into which every event, status and reply fits once it is compressed. */
    private static final int LEAST_BYTES = 1024 * 1024;

    /** A topic as a cluster has it. Its {@code settings} are empty if the service may not read them. */
    record Found(int partitions, int copies, Map<String, String> settings) {}

    private TopicRules() {}

    /** The best first. Each asks for less, since a hosted cluster refuses a whole topic for one setting. */
    static List<NewTopic> definitions(Topic topic, int copies) {
        Map<String, String> least = new HashMap<>(topic.settings());
        least.put(IN_SYNC, copies >= SAFE_COPIES ? "2" : "1");
        Map<String, String> sized = with(least, MOST_BYTES, HOSTED_BYTES);
        Map<String, String> hosted = with(sized, UNCLEAN, false);
        return Stream.of(with(hosted, MOST_BYTES, topic.mostBytes()), hosted, sized, least)
                .map(settings -> new NewTopic(topic.id(), topic.partitions(), (short) copies).configs(settings))
                .toList();
    }

    /** What would lose or misread records even if nothing ever failed. */
    static List<String> faults(Topic topic, Found found) {
        List<String> faults = new ArrayList<>();
        if (topic.partitions() == 1 && topic != Topic.REPLIES && found.partitions() != 1) {
            faults.add(topic.id() + " has " + found.partitions() + " partitions, and must have one");
        }
        for (String name : topic == Topic.EVENTS || topic == Topic.SNAPSHOTS
                ? List.of(CLEANUP, "retention.ms", "retention.bytes")
                : List.of(CLEANUP)) {
            String needed = topic.settings().get(name);
            String actual = found.settings().get(name);
            if (needed != null && actual != null && !actual.equals(needed)) {
                faults.add(topic.id() + " has " + name + "=" + actual + ", and needs " + needed);
            }
        }
        if (number(found, MOST_BYTES) < LEAST_BYTES) {
            faults.add(topic.id() + " needs a " + MOST_BYTES + " of at least " + LEAST_BYTES);
        }
        return faults;
    }

    /** What would lose records when a broker fails, and could be better on this cluster. */
    static List<String> risks(Topic topic, Found found, int brokers) {
        List<String> risks = new ArrayList<>();
        if (found.copies() < Math.min(brokers, SAFE_COPIES)) {
            risks.add(topic.id() + " has a replication factor of " + found.copies() + " on " + brokers + " brokers");
        }
        if (found.copies() >= SAFE_COPIES && number(found, IN_SYNC) < 2) {
            risks.add(topic.id() + " has a " + IN_SYNC + " of 1");
        }
        if ("true".equals(found.settings().get(UNCLEAN))) {
            risks.add(topic.id() + " has " + UNCLEAN + "=true");
        }
        return risks;
    }

    private static long number(Found found, String name) {
        return Optional.ofNullable(found.settings().get(name))
                .map(Long::valueOf)
                .orElse(Long.MAX_VALUE);
    }

    private static Map<String, String> with(Map<String, String> settings, String name, Object value) {
        Map<String, String> more = new HashMap<>(settings);
        more.put(name, value.toString());
        return more;
    }
}
