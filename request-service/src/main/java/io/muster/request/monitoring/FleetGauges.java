package io.muster.request.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.muster.core.api.AccountStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Named;
import io.muster.engine.requests.Accounts;
import io.muster.messaging.store.Database;
import io.muster.web.Access;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Counts the fleet just before each scrape, so that it costs nothing where nobody scrapes. */
@Singleton
class FleetGauges {
    private static final Logger LOG = Logger.getLogger(FleetGauges.class);

    /** Scrapes that come this close together share one count. */
    private static final Duration FRESH = Duration.ofMillis(500);

    private static final List<String> WARNINGS = List.of(
            Warning.NOT_RUNNING,
            Warning.NOT_UPDATED,
            Warning.UNOBSERVED,
            Warning.IMAGE_GONE,
            Warning.OUTDATED,
            Warning.LEFTOVERS,
            Warning.SKIPPED,
            Warning.FROZEN);

    private enum Figure {
        MACHINES("muster.machines", "Machines in each phase"),
        TROUBLED("muster.troubled.machines", "Machines whose status shows an error"),
        WARNED("muster.warned.machines", "Machines whose status has a warning of this kind"),
        HELD("muster.held.machines", "Machines that wait in a hold"),
        HOLD_AGE("muster.hold.age.seconds", "How long the machine that has been held longest has waited"),
        OVERDUE("muster.overdue.steps", "Machines whose next step is over a minute late"),
        FAILING("muster.account.failing", "1 if the account's last login or list call failed"),
        PAUSED("muster.account.paused", "1 if the account is paused"),
        FILE_BROKEN("muster.account.file.broken", "1 if the account's provisioner cannot use its accounts file"),
        STRAYS("muster.account.strays", "Instances with this installation's mark that belong to no machine");

        private final String meter;
        private final String description;

        Figure(String meter, String description) {
            this.meter = meter;
            this.description = description;
        }
    }

    private final Database database;
    private final Census census;
    private final Accounts accounts;
    private final Monitor monitor;
    private final InstantSource clock;
    private final Map<Figure, MultiGauge> gauges = new EnumMap<>(Figure.class);
    private long staleAtNanos = System.nanoTime();

    /** A gauge reads its value from here, so that a scrape never meets one that is being replaced. */
    private volatile Tally tally = new Tally();

    FleetGauges(
            Database database,
            Census census,
            Accounts accounts,
            Monitor monitor,
            InstantSource clock,
            MeterRegistry meters) {
        this.database = database;
        this.census = census;
        this.accounts = accounts;
        this.monitor = monitor;
        this.clock = clock;
        for (Figure figure : Figure.values()) {
            gauges.put(
                    figure,
                    MultiGauge.builder(figure.meter)
                            .description(figure.description)
                            .register(meters));
        }
    }

    void watch(@Observes Filters filters) {
        filters.register(this::beforeScrape, Access.PRIORITY - 1);
    }

    private void beforeScrape(RoutingContext call) {
        if (call.normalizedPath().startsWith("/q/metrics")) {
            var unused = call.vertx()
                    .executeBlocking(Executors.callable(this::refresh), false)
                    .onComplete(done -> call.next());
        } else {
            call.next();
        }
    }

    private synchronized void refresh() {
        if (System.nanoTime() - staleAtNanos < 0) {
            return;
        }
        try {
            tally = count();
        } catch (RuntimeException e) {
            // No figure is better than an old one, and muster_working says why there is none.
            LOG.debug("The fleet could not be counted", e);
            tally = new Tally();
        }
        gauges.forEach((figure, gauge) -> gauge.register(tally.of(figure).keySet().stream()
                .<MultiGauge.Row<?>>map(
                        tags -> MultiGauge.Row.of(tags, () -> tally.of(figure).getOrDefault(tags, 0L)))
                .toList()));
        staleAtNanos = System.nanoTime() + FRESH.toNanos();
    }

    private Tally count() {
        Tally counted = new Tally();
        for (AccountStatus account : accounts.all()) {
            counted.addAccount(account);
            monitor.expectErrorsIn(account.name());
            var unused = monitor.provisionTimes(account.name());
        }
        Instant now = clock.instant();
        database.call(() -> census.groups(now)).forEach(group -> counted.addGroup(group, now));
        return counted;
    }

    private static final class Tally {
        private final Map<Figure, Map<Tags, Long>> figures = new EnumMap<>(Figure.class);

        Tally() {
            Stream.of(Figure.values()).forEach(figure -> figures.put(figure, new HashMap<>()));
        }

        Map<Tags, Long> of(Figure figure) {
            return requireNonNull(figures.get(figure));
        }

        /** With a zero for all that can be counted in it, so that a quiet account has its series too. */
        void addAccount(AccountStatus account) {
            Tags tags = Tags.of("account", account.name());
            add(Figure.FAILING, tags, account.state() == AccountStatus.State.FAILING ? 1 : 0);
            add(Figure.PAUSED, tags, account.paused() ? 1 : 0);
            add(Figure.FILE_BROKEN, tags, account.fileProblem() != null ? 1 : 0);
            add(Figure.STRAYS, tags, account.strays().size());
            addZeros(Figure.MACHINES, tags, "phase", Phase.values());
            addZeros(Figure.TROUBLED, tags, "category", Category.values());
            WARNINGS.forEach(kind -> add(Figure.WARNED, tags.and("kind", kind), 0));
            addZeros(Figure.HELD, tags, "kind", Hold.Kind.values());
            addZeros(Figure.HOLD_AGE, tags, "kind", Hold.Kind.values());
            addZeros(Figure.OVERDUE, tags, "waits_for", Writer.PROVISIONER_SERVICE, Writer.CLASSIFIER_SERVICE);
        }

        void addGroup(Census.Group group, Instant now) {
            Tags tags = Tags.of("account", group.account());
            add(Figure.MACHINES, tags.and("phase", group.phase()), group.machines());
            group.warnings().forEach(kind -> add(Figure.WARNED, tags.and("kind", kind), group.machines()));
            if (group.category() != null) {
                add(Figure.TROUBLED, tags.and("category", group.category()), group.machines());
            }
            if (group.overdueFor() != null) {
                add(Figure.OVERDUE, tags.and("waits_for", group.overdueFor()), group.machines());
            }
            if (group.holdKind() != null) {
                Tags hold = tags.and("kind", group.holdKind());
                add(Figure.HELD, hold, group.machines());
                long age = Duration.between(requireNonNullElse(group.heldSince(), now), now)
                        .toSeconds();
                of(Figure.HOLD_AGE).merge(hold, age, Math::max);
            }
        }

        private void addZeros(Figure figure, Tags tags, String label, Named... values) {
            Stream.of(values).forEach(value -> add(figure, tags.and(label, value.id()), 0));
        }

        private void add(Figure figure, Tags tags, long amount) {
            of(figure).merge(tags, amount, Long::sum);
        }
    }
}
