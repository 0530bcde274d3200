package io.muster.request.monitoring;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Decision;
import io.muster.core.event.Hold;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.engine.Projection;
import io.muster.messaging.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Follows the log. What it counts and traces is told only after the commit, and not again when a database is rebuilt. */
@Singleton
public class Monitor {
    /** From a quick cloud to a machine that waited a day for quota. */
    private static final Duration[] PROVISION_BUCKETS = LongStream.of(
                    5, 15, 30, 60, 120, 300, 600, 1200, 3600, 14_400, 86_400)
            .mapToObj(Duration::ofSeconds)
            .toArray(Duration[]::new);

    private final Database database;
    private final Census census;
    private final Traces traces;
    private final MeterRegistry meters;

    Monitor(Database database, Census census, Traces traces, MeterRegistry meters) {
        this.database = database;
        this.census = census;
        this.traces = traces;
        this.meters = meters;
    }

    /** Needs the batch's transaction. */
    public void follow(List<Projection.Change> all) {
        List<Projection.Change> changes = all.stream()
                .filter(change -> change.counts() && change.after().machine() != null)
                .toList();
        if (changes.isEmpty()) {
            return;
        }
        Map<String, Journal> latest = new HashMap<>();
        changes.forEach(change -> latest.put(change.after().name(), change.after()));
        Map<String, Journey> journeys = new HashMap<>(census.journeys(latest.keySet()));
        List<Leg> legs = new ArrayList<>();
        for (Projection.Change change : changes) {
            Machine machine = requireNonNull(change.after().machine());
            Journey journey = journeys.computeIfAbsent(machine.name(), name -> Journey.from(machine.since()));
            if (change.event() != null) {
                Consumer<Leg> ended = change.replay() ? leg -> {} : legs::add;
                journeys.put(machine.name(), journey.after(change.before().machine(), machine, change.event(), ended));
            }
        }
        census.save(latest.values().stream()
                .map(journal -> Census.Entry.of(journal, requireNonNull(journeys.get(journal.name()))))
                .toList());
        database.afterCommit(() -> {
            changes.forEach(this::countError);
            legs.forEach(this::time);
            legs.forEach(traces::send);
        });
    }

    /** A counter that starts at its first error would hide that one from {@code increase}. */
    void expectErrorsIn(String account) {
        Stream.of(Category.values()).forEach(category -> errors(account, category));
    }

    private void countError(Projection.Change change) {
        if (!change.replay()
                && change.event() != null
                && change.event().fact() instanceof Decision decision
                && !isPause(decision)) {
            errors(
                            requireNonNull(change.after().machine()).account(),
                            decision.diagnosis().category())
                    .increment();
        }
    }

    private static boolean isPause(Decision decision) {
        return decision instanceof Decision.ProvisionSuspended suspended
                && suspended.hold().kind() == Hold.Kind.PAUSED;
    }

    private Counter errors(String account, Category category) {
        return Counter.builder("muster.errors")
                .description("Failures that the classifier has diagnosed")
                .tags("account", account, "category", category.id())
                .register(meters);
    }

    Timer provisionTimes(String account) {
        return Timer.builder("muster.provision.duration")
                .description("Time from a machine's request until it was provisioned")
                .tag("account", account)
                .serviceLevelObjectives(PROVISION_BUCKETS)
                .register(meters);
    }

    private void time(Leg leg) {
        if (leg.whole()
                && leg.machine().phase() == Phase.PROVISIONED
                && leg.machine().trouble() == null) {
            provisionTimes(leg.machine().account()).record(Duration.between(leg.from(), leg.to()));
        }
    }
}
