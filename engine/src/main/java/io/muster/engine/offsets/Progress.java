package io.muster.engine.offsets;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.engine.log.Log;
import io.muster.engine.log.LogUnavailableException;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.Snapshots;
import io.muster.engine.runtime.Exit;
import io.muster.engine.runtime.FatalException;
import io.muster.engine.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** How the database stands to the log. A service acts, and is ready, only once it has caught up after its start. */
public final class Progress {
    private static final Duration ASKING_TIME = Duration.ofSeconds(4);

    private final Store store;
    private final Positions positions;
    private final Log log;
    private final Snapshots snapshots;
    private final Exit exit;
    private final boolean acceptsLostEvents;
    private final Map<Topic, Map<Integer, Long>> endsAtStart = new ConcurrentHashMap<>();
    private final Set<Topic> caughtUp = ConcurrentHashMap.newKeySet();
    private final Map<Topic, Map<Integer, Long>> lastStored = new ConcurrentHashMap<>();

    public enum Freshness {
        CURRENT,
        BEHIND,
        /** Current but for the partitions that have no leader. */
        PARTLY_CURRENT,
        /** The log did not say in time how far the topic reaches. */
        UNKNOWN
    }

    public Progress(
            Store store, Positions positions, Log log, Snapshots snapshots, Exit exit, boolean acceptsLostEvents) {
        this.store = store;
        this.positions = positions;
        this.log = log;
        this.snapshots = snapshots;
        this.exit = exit;
        this.acceptsLostEvents = acceptsLostEvents;
    }

    /** Ends the process if its database has been dropped or put back, since it would act on what is no longer so. */
    public void requireUnbroken() {
        Map<Integer, Long> unused = stored(Topic.EVENTS);
    }

    /**
     * Ends the process if the topic and the database do not belong together, and returns the topic's end offsets. Events that
     * are missing from its start, and that no snapshots stand for, would be skipped in silence, and their machines would vanish.
     */
    public Map<Integer, Long> requireMatchingLog(Topic topic) {
        Map<Integer, Long> ends = endsPast(stored(topic), topic, ASKING_TIME);
        if (topic == Topic.EVENTS && !acceptsLostEvents) {
            long lost = log.startOffsets(topic).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            if (lost > 0 && snapshots.beginning().isEmpty()) {
                throw exit.because(FatalException.lostBeginning(topic.id(), lost));
            }
        }
        return ends;
    }

    public boolean hasCaughtUp(Topic topic) {
        if (exit.hasBegun()) {
            return false;
        }
        if (!caughtUp.contains(topic) && hasReached(topic, endsAtStart.computeIfAbsent(topic, this::allEnds))) {
            caughtUp.add(topic);
        }
        return caughtUp.contains(topic);
    }

    public boolean awaitCaughtUp(Topic topic, Duration atMost) {
        return positions.await(atMost, () -> hasCaughtUp(topic));
    }

    /** Waits until the database reflects all that the topic holds now, or the time is up. */
    public Freshness awaitCurrent(Topic topic, Duration atMost) {
        try {
            Map<Integer, Long> ends = endsPast(lastStored.getOrDefault(topic, Map.of()), topic, atMost);
            // Many requests can wait at once, so none asks the database while this replica knows it is behind.
            if (!positions.await(atMost, () -> !positions.isBehind(topic, ends) && hasReached(topic, ends))
                    && !hasReached(topic, ends)) {
                return Freshness.BEHIND;
            }
            return isWhole(topic, ends) ? Freshness.CURRENT : Freshness.PARTLY_CURRENT;
        } catch (LogUnavailableException e) {
            return Freshness.UNKNOWN;
        }
    }

    /** The first of the names whose partition of the log has no leader, so that nothing about it can be read or written. */
    public Optional<String> firstWithoutALeader(List<String> names) {
        Log.Partitions partitions = log.partitions(Topic.EVENTS.id());
        return partitions.leaderless().isEmpty()
                ? Optional.empty()
                : names.stream()
                        .filter(name -> !partitions.hasLeaderFor(name.getBytes(UTF_8)))
                        .findFirst();
    }

    /** Each partition's next offset. It ends the process as {@link #requireUnbroken} does. */
    public Map<Integer, Long> stored(Topic topic) {
        Map<Integer, Long> earlier = lastStored.getOrDefault(topic, Map.of());
        try {
            Map<Integer, Long> stored = store.callPromptly(() -> store.offsets().of(topic));
            if (!covers(stored, earlier)) {
                throw FatalException.wentBack();
            }
            lastStored.put(topic, stored);
            return stored;
        } catch (FatalException e) {
            throw exit.because(e);
        }
    }

    private Map<Integer, Long> allEnds(Topic topic) {
        Map<Integer, Long> ends = requireMatchingLog(topic);
        if (!isWhole(topic, ends)) {
            throw new LogUnavailableException("a partition of " + topic.id() + " has no leader");
        }
        return ends;
    }

    private boolean isWhole(Topic topic, Map<Integer, Long> ends) {
        return ends.size() == log.partitions(topic.id()).count();
    }

    /** {@code stored} must have been read first, since another replica may still be moving it. */
    private Map<Integer, Long> endsPast(Map<Integer, Long> stored, Topic topic, Duration timeout) {
        Map<Integer, Long> ends = log.endOffsets(topic, timeout);
        if (ends.entrySet().stream().anyMatch(end -> end.getValue() < stored.getOrDefault(end.getKey(), 0L))) {
            throw exit.because(FatalException.aheadOf(topic.id()));
        }
        return ends;
    }

    private boolean hasReached(Topic topic, Map<Integer, Long> ends) {
        return covers(stored(topic), ends);
    }

    private static boolean covers(Map<Integer, Long> further, Map<Integer, Long> nearer) {
        return nearer.entrySet().stream().allMatch(each -> further.getOrDefault(each.getKey(), 0L) >= each.getValue());
    }
}
