package io.muster.status;

import static java.util.stream.Collectors.toMap;

import io.muster.core.access.NamePatterns;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.spec.Names;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import io.muster.engine.status.LatestStatus;
import io.muster.engine.store.Store;
import io.muster.messaging.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out statuses from the journals, and runs the transactions of reads. */
@Singleton
public class StatusReader {
    private static final Duration FRESHNESS_WAIT = Duration.ofSeconds(1);
    private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(2);

    private final Database database;
    private final VisibleFleets visible;
    private final Store store;
    private final Progress progress;
    private final InstantSource clock;

    StatusReader(Database database, Store store, Progress progress, InstantSource clock, VisibleFleets visible) {
        this.visible = visible;
        this.database = database;
        this.store = store;
        this.progress = progress;
        this.clock = clock;
    }

    /** Runs the query once the database shows the writes that came before it, or has had a moment to. */
    public <T> T fresh(Callable<T> query) {
        awaitEarlierWrites();
        return database.call(query);
    }

    /** As {@link #fresh}, but a read by key needs no new plan. */
    MachineStatus freshStatus(String name) {
        awaitEarlierWrites();
        return store.call(() -> status(name));
    }

    /** Needs a transaction. */
    public MachineStatus status(String name) {
        return latest(name).status();
    }

    /** Needs a transaction. */
    public LatestStatus latest(String name) {
        return latest(Names.isValid(name) ? List.of(name) : List.of())
                .findFirst()
                .orElseThrow(() -> ProblemException.noMachine(name));
    }

    /** Needs a transaction. */
    public Map<String, LatestStatus> byName(List<String> names) {
        return latest(names).collect(toMap(latest -> latest.status().name(), Function.identity()));
    }

    /** In the order of their names. Needs a transaction. */
    List<MachineStatus> statuses(List<String> names) {
        return latest(names).map(LatestStatus::status).toList();
    }

    /** In the order of their names, without those that have been purged or have left the caller's fleets. Needs a transaction. */
    Stream<LatestStatus> latest(List<String> names) {
        Instant now = clock.instant();
        NamePatterns fleets = visible.get();
        return store.journals().read(names).values().stream()
                .flatMap(journal -> LatestStatus.of(journal, now).stream())
                .filter(latest -> fleets.contains(latest.status().fleet()));
    }

    private void awaitEarlierWrites() {
        if (!progress.awaitCaughtUp(Topic.EVENTS, CATCH_UP_WAIT)) {
            throw Problem.Kind.UNAVAILABLE.exception("status-service is still catching up with the log.");
        }
        // While Kafka is down nothing changes, and the stored state is right.
        Progress.Freshness unused = progress.awaitCurrent(Topic.EVENTS, FRESHNESS_WAIT);
    }
}
