package io.muster.messaging.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.messaging.runtime.Ticker;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.Offsets;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** How the database stands to the log. A service acts, and is ready, only once it has caught up after its start. */
@Singleton
@Default
@Readiness
public class Progress implements HealthCheck {

    private final Database database;
    private final Offsets offsets;
    private final Broker broker;
    private final Persistence persistence;
    private final LogBeginning beginning;
    private final Ticker advanced = new Ticker();
    private final Map<Topic, Map<Integer, Long>> endsAtStart = new ConcurrentHashMap<>();
    private final Set<Topic> caughtUp = ConcurrentHashMap.newKeySet();
    private final Map<Topic, Map<Integer, Long>> lastStored = new ConcurrentHashMap<>();

    public enum Freshness {
        CURRENT,
        BEHIND,
        /** Current but for the partitions that have no leader. */
        PARTLY_CURRENT,
        /** Kafka did not say in time how far the topic reaches. */
        UNKNOWN
    }

    Progress(Database database, Offsets offsets, Broker broker, Persistence persistence, LogBeginning beginning) {
        this.beginning = beginning;
        this.database = database;
        this.offsets = offsets;
        this.broker = broker;
        this.persistence = persistence;
    }

    /** Ends the process if its database has been dropped or put back, since it would act on what is no longer so. */
    public void requireUnbroken() {
        Map<Integer, Long> unused = stored(Topic.EVENTS);
    }

    public boolean hasCaughtUp(Topic topic) {
        if (persistence.hasFailed()) {
            return false;
        }
        if (!caughtUp.contains(topic) && hasReached(topic, endsAtStart.computeIfAbsent(topic, this::checkedEnds))) {
            caughtUp.add(topic);
        }
        return caughtUp.contains(topic);
    }

    public boolean awaitCaughtUp(Topic topic, Duration atMost) {
        return advanced.await(atMost, () -> hasCaughtUp(topic));
    }

    /** Waits until the database reflects all that the topic holds now, or the time is up. */
    public Freshness awaitCurrent(Topic topic, Duration atMost) {
        try {
            Map<Integer, Long> ends = endsPast(lastStored.getOrDefault(topic, Map.of()), topic, atMost);
            if (!advanced.await(atMost, () -> hasReached(topic, ends))) {
                return Freshness.BEHIND;
            }
            return isWhole(topic, ends) ? Freshness.CURRENT : Freshness.PARTLY_CURRENT;
        } catch (Broker.UnavailableException e) {
            return Freshness.UNKNOWN;
        }
    }

    /** The first of the names whose partition of the log has no leader, so that nothing about it can be read or written. */
    public Optional<String> firstWithoutALeader(List<String> names) {
        Leaders.Partitions partitions = broker.partitions(Topic.EVENTS.id());
        return partitions.leaderless().isEmpty()
                ? Optional.empty()
                : names.stream()
                        .filter(name -> !partitions.isLed(name.getBytes(UTF_8)))
                        .findFirst();
    }

    @Override
    public HealthCheckResponse call() {
        var response = HealthCheckResponse.named("caught up with the log");
        try {
            return response.status(hasCaughtUp(Topic.EVENTS)).build();
        } catch (RuntimeException e) {
            return response.down().build();
        }
    }

    void advanced() {
        advanced.tick();
    }

    private Map<Integer, Long> checkedEnds(Topic topic) {
        Map<Integer, Long> ends = endsPast(stored(topic), topic, Broker.CALL_TIMEOUT);
        if (!isWhole(topic, ends)) {
            throw new Broker.UnavailableException(
                    new LeaderNotAvailableException("A partition of " + topic.id() + " has no leader"));
        }
        if (topic == Topic.EVENTS) {
            beginning.require(broker.startOffsets(topic).values());
        }
        return ends;
    }

    private boolean isWhole(Topic topic, Map<Integer, Long> ends) {
        return ends.size() == broker.partitions(topic.id()).count();
    }

    private Map<Integer, Long> endsPast(Map<Integer, Long> stored, Topic topic, Duration timeout) {
        Map<Integer, Long> ends = broker.endOffsets(topic, timeout);
        if (ends.entrySet().stream().anyMatch(end -> end.getValue() < stored.getOrDefault(end.getKey(), 0L))) {
            throw persistence.exit(Persistence.FatalException.aheadOf(topic.id()));
        }
        return ends;
    }

    private boolean hasReached(Topic topic, Map<Integer, Long> ends) {
        return covers(stored(topic), ends);
    }

    /** Each partition's next offset. It ends the process as {@link #requireUnbroken} does. */
    Map<Integer, Long> stored(Topic topic) {
        Map<Integer, Long> earlier = lastStored.getOrDefault(topic, Map.of());
        try {
            Map<Integer, Long> stored = database.callPromptly(() -> offsets.of(topic.id()));
            if (covers(stored, earlier)) {
                lastStored.put(topic, stored);
                return stored;
            }
        } catch (RuntimeException e) {
            if (!Database.lacksTable(e)) {
                throw e;
            }
        }
        throw persistence.exit(Persistence.FatalException.wentBack());
    }

    private static boolean covers(Map<Integer, Long> further, Map<Integer, Long> nearer) {
        return nearer.entrySet().stream().allMatch(each -> further.getOrDefault(each.getKey(), 0L) >= each.getValue());
    }
}
