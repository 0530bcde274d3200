package io.muster.engine.log;

import io.muster.core.text.Durations;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Muster's topics. Whichever service starts first creates them; one that exists is checked, and never changed. */
public enum Topic {
    /** Its partition count must never change, since a name's order lies within one partition. */
    EVENTS("muster.events", 12, keptUntilTrimmed()),
    REQUESTS("muster.requests", 1, keptFor(Duration.ofDays(7))),
    REPLIES("muster.replies", 1, keptFor(Duration.ofDays(7))),
    STATUS("muster.status", 3, Map.of("cleanup.policy", "compact")),
    POOL_STATUS("muster.pool-status", 1, Map.of("cleanup.policy", "compact")),
    DEAD_LETTERS("muster.dead-letters", 1, keptFor(Duration.ofDays(14))),
    ACCOUNTS("muster.accounts", 1, Map.of("cleanup.policy", "compact")),
    PAUSES("muster.pauses", 1, Map.of("cleanup.policy", "compact")),
    /** Every replica reads all of this topic and the next, so each must have one partition. */
    PLAN_QUESTIONS("muster.plan-questions", 1, keptFor(Duration.ofHours(1))),
    PLAN_ANSWERS("muster.plan-answers", 1, keptFor(Duration.ofHours(1))),
    AUDIT("muster.audit", 1, keptUntilTrimmed()),
    /** What the events that have been trimmed from the log came to. */
    SNAPSHOTS("muster.snapshots", 1, keptUntilTrimmed());

    /** More than any other topic takes, so that every record fits in the dead letters together with its reason. */
    public static final int MAX_DEAD_LETTER_BYTES = 12 * 1024 * 1024;

    private static final int MAX_RECORD_BYTES = 9 * 1024 * 1024;

    private final String id;
    private final int partitions;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a Map.of.
    private final Map<String, String> settings;

    Topic(String id, int partitions, Map<String, String> settings) {
        this.id = id;
        this.partitions = partitions;
        this.settings = settings;
    }

    public String id() {
        return id;
    }

    public int partitions() {
        return partitions;
    }

    public Map<String, String> settings() {
        return settings;
    }

    public int mostBytes() {
        return this == DEAD_LETTERS ? MAX_DEAD_LETTER_BYTES : MAX_RECORD_BYTES;
    }

    private static Map<String, String> keptUntilTrimmed() {
        return Map.of("retention.ms", "-1", "retention.bytes", "-1", "cleanup.policy", "delete");
    }

    /** Kafka deletes only whole segments, so a quiet topic must roll them by age too. */
    private static Map<String, String> keptFor(Duration retention) {
        return Map.of(
                "retention.ms",
                String.valueOf(retention.toMillis()),
                "segment.ms",
                String.valueOf(Durations.shorter(retention, Duration.ofDays(1)).toMillis()));
    }

    /** Where the replies to a team's own request topic are copied. */
    public static String repliesFor(String requests) {
        return REPLIES.id + requests.substring(REQUESTS.id.length());
    }

    public static Optional<Topic> withId(String id) {
        return Stream.of(values()).filter(topic -> topic.id.equals(id)).findFirst();
    }
}
