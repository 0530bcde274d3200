package io.muster.request.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Decision;
import io.muster.core.event.Hold;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.engine.Projection;
import io.muster.messaging.store.Database;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * Counts errors, times provisions and sends spans, for the partitions that this replica folds. It does so only after the
 * commit, and not again when the database is rebuilt.
 */
@Singleton
public class Telemetry {
    /** From a quick cloud to a machine that waited a day for quota. */
    private static final Duration[] PROVISION_BUCKETS = LongStream.of(
                    5, 15, 30, 60, 120, 300, 600, 1200, 3600, 14_400, 86_400)
            .mapToObj(Duration::ofSeconds)
            .toArray(Duration[]::new);

    private final Database database;
    private final MeterRegistry meters;

    /** Without a receiver, nothing of OpenTelemetry is loaded. */
    private final @Nullable SpanSender sender;

    Telemetry(Database database, MeterRegistry meters, @ConfigProperty(name = "muster.otlp-url") Optional<URI> url) {
        this.database = database;
        this.meters = meters;
        sender = url.isPresent() ? new SpanSender(url.get()) : null;
    }

    @PreDestroy
    void close() {
        if (sender != null) {
            sender.close();
        }
    }

    /** Needs the batch's transaction. */
    public void follow(List<Projection.Change> all) {
        List<Projection.Change> changes = all.stream()
                .filter(change -> change.counts() && change.after().machine() != null)
                .toList();
        if (changes.isEmpty()) {
            return;
        }
        Map<String, OpenSpans> open = takeOpenSpans(changes);
        List<EndedSpan> ended = new ArrayList<>();
        for (Projection.Change change : changes) {
            Machine machine = requireNonNull(change.after().machine());
            OpenSpans spans = requireNonNullElse(open.remove(machine.name()), OpenSpans.from(machine.since()));
            if (change.event() != null) {
                Consumer<EndedSpan> sink = change.replay() ? span -> {} : ended::add;
                spans = spans.after(change.before().machine(), machine, change.event(), sink);
            }
            if (!machine.phase().isAtRest()) {
                open.put(machine.name(), spans);
            }
        }
        if (!open.isEmpty()) {
            database.update(
                    "insert into span_start select * from unnest(?, ?::timestamptz[], ?::timestamptz[])",
                    Database.column(open.keySet()),
                    Database.times(open.values(), OpenSpans::rootBegan),
                    Database.times(open.values(), OpenSpans::stepBegan));
        }
        database.afterCommit(() -> {
            changes.forEach(this::countError);
            ended.forEach(this::time);
            if (sender != null) {
                ended.forEach(sender::send);
            }
        });
    }

    /** A series that first appeared with a value of 1 would hide that one from Prometheus's {@code increase}. */
    void startAtZero(String account) {
        Stream.of(Category.values()).forEach(category -> errors(account, category));
        Timer unused = provisionTimes(account);
    }

    /** Removes them from the table, which so has rows only for machines that are not at rest. */
    private Map<String, OpenSpans> takeOpenSpans(List<Projection.Change> changes) {
        Map<String, OpenSpans> open = new HashMap<>();
        database.query(
                        row -> Map.entry(
                                row.getString(1),
                                new OpenSpans(
                                        row.getTimestamp(2).toInstant(),
                                        row.getTimestamp(3).toInstant())),
                        "delete from span_start where name = any (?) returning name, root_began, step_began",
                        Database.column(changes, change -> change.after().name()))
                .forEach(row -> open.put(row.getKey(), row.getValue()));
        return open;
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

    private Timer provisionTimes(String account) {
        return Timer.builder("muster.provision.duration")
                .description("Time from a machine's request until it was provisioned")
                .tag("account", account)
                .serviceLevelObjectives(PROVISION_BUCKETS)
                .register(meters);
    }

    private void time(EndedSpan span) {
        if (span.isRoot()
                && span.name().equals(OpenSpans.PROVISION)
                && span.machine().phase() == Phase.PROVISIONED
                && span.machine().trouble() == null) {
            provisionTimes(span.machine().account()).record(Duration.between(span.from(), span.to()));
        }
    }
}
