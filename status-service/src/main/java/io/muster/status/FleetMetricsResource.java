package io.muster.status;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheus.PrometheusConfig;
import io.micrometer.prometheus.PrometheusMeterRegistry;
import io.muster.core.api.AccountStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Statuses;
import io.muster.core.diagnosis.Category;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Named;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Counts the fleet when request-service is scraped, which sends the accounts along. These gauges are not at this service's
 * own {@code /q/metrics}, or a Prometheus that scrapes both would have each of them twice.
 */
@Path("/fleet-metrics")
public class FleetMetricsResource {
    private static final Map<String, String> DESCRIPTIONS = Map.ofEntries(
            Map.entry("machines", "Machines in each phase"),
            Map.entry("troubled.machines", "Machines whose status shows an error"),
            Map.entry("warned.machines", "Machines whose status has a warning of this kind"),
            Map.entry("held.machines", "Machines that wait in a hold"),
            Map.entry("hold.age.seconds", "How long the machine that has been held longest has waited"),
            Map.entry("overdue.steps", "Machines whose next step is over a minute late"),
            Map.entry("account.failing", "1 if the account's last login or list call failed"),
            Map.entry("account.paused", "1 if the account is paused"),
            Map.entry("account.file.broken", "1 if the account's provisioner cannot use its accounts file"),
            Map.entry("account.strays", "Instances with this installation's mark that belong to no machine"),
            Map.entry("stuck.volumes", "Kept volumes that the cloud does not let Muster delete, or look for"),
            Map.entry("pool.wanted.members", "The pool's count"),
            Map.entry("pool.members", "The pool's members, those being deleted included"),
            Map.entry("pool.available.members", "Members that run, and are ready if they have a check"),
            Map.entry("pool.current.members", "Members that have the pool's spec, and need no new instance"),
            Map.entry("pool.state", "1, with the pool's state as a label"));

    /** Each has five series. */
    private static final int MOST_POOLS = 5000;

    private static final List<String> WARNINGS = List.of(
            Warning.NOT_RUNNING,
            Warning.NOT_STOPPED,
            Warning.NOT_READY,
            Warning.NOT_UPDATED,
            Warning.UNOBSERVED,
            Warning.IMAGE_GONE,
            Warning.OUTDATED,
            Warning.LEFTOVERS,
            Warning.SKIPPED,
            Warning.FROZEN);

    /** One pass over the listing makes a few groups of like machines, and each gauge is worked out from those. */
    private static final String COUNTS = """
        with alike as (
            select account, phase, category, warnings, hold_kind, case when due_at < ? then due_service end as overdue_for,
                count(*) as machines, min(since) as since
            from listing group by 1, 2, 3, 4, 5, 6)
        select 'machines', account, 'phase', phase, sum(machines) from alike group by 2, 4
        union all select 'troubled.machines', account, 'category', category, sum(machines)
            from alike where category is not null group by 2, 4
        union all select 'warned.machines', account, 'kind', kind, sum(machines)
            from alike, unnest(string_to_array(warnings, ',')) as kind group by 2, 4
        union all select 'overdue.steps', account, 'waits_for', overdue_for, sum(machines)
            from alike where overdue_for is not null group by 2, 4
        union all select 'held.machines', account, 'kind', hold_kind, sum(machines)
            from alike where hold_kind is not null group by 2, 4
        union all select 'hold.age.seconds', account, 'kind', hold_kind, greatest(0, floor(? - extract(epoch from min(since))))
            from alike where hold_kind is not null group by 2, 4
        union all select 'stuck.volumes', account, null, null, count(*) from kept_volume where stuck group by 2""";

    private final Database database;
    private final PostgresPoolListing pools;
    private final InstantSource clock;

    private record Sample(String gauge, Tags tags, long value) {}

    FleetMetricsResource(Database database, PostgresPoolListing pools, InstantSource clock) {
        this.database = database;
        this.pools = pools;
        this.clock = clock;
    }

    /** {@code format} is the media type of one of Prometheus's text formats. */
    @POST
    @Produces(MediaType.TEXT_PLAIN)
    @SuppressWarnings("deprecation") // Quarkus still uses this Prometheus registry.
    public String scrape(@QueryParam("format") String format, AccountStatus.Page accounts) {
        Instant now = clock.instant();
        List<Sample> counted = database.call(() -> count(now));
        Map<List<?>, Sample> series = new HashMap<>();
        Stream.concat(accounts.accounts().stream().flatMap(FleetMetricsResource::samples), counted.stream())
                .forEachOrdered(sample -> series.put(List.of(sample.gauge(), sample.tags()), sample));
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        series.values()
                .forEach(sample -> Gauge.builder("muster." + sample.gauge(), sample::value)
                        .description(DESCRIPTIONS.get(sample.gauge()))
                        .tags(sample.tags())
                        .register(registry));
        return registry.scrape(format);
    }

    private List<Sample> count(Instant now) {
        List<Sample> ofMachines = database.query(
                FleetMetricsResource::read,
                COUNTS,
                Timestamp.from(now.minus(Statuses.OVERDUE_AFTER)),
                now.toEpochMilli() / 1000.0);
        List<PoolStatus> living = pools.saved(SqlCondition.ALL.and("state <> 'destroyed'"), MOST_POOLS);
        return Stream.concat(ofMachines.stream(), living.stream().flatMap(FleetMetricsResource::ofPool))
                .toList();
    }

    private static Stream<Sample> ofPool(PoolStatus pool) {
        Tags tags = Tags.of("pool", pool.name(), "fleet", pool.fleet());
        return Stream.of(
                new Sample("pool.wanted.members", tags, pool.count()),
                new Sample("pool.members", tags, pool.members()),
                new Sample("pool.available.members", tags, pool.available()),
                new Sample("pool.current.members", tags, pool.current()),
                new Sample("pool.state", tags.and("state", pool.state().id()), 1));
    }

    private static Sample read(ResultSet row) throws SQLException {
        Tags tags = Tags.of("account", row.getString(2));
        String label = row.getString(3);
        return new Sample(row.getString(1), label == null ? tags : tags.and(label, row.getString(4)), row.getLong(5));
    }

    /** With a zero for all that can be counted in it, so that a quiet account has its series too. */
    private static Stream<Sample> samples(AccountStatus account) {
        Tags tags = Tags.of("account", account.name());
        return Stream.of(
                        Stream.of(
                                new Sample(
                                        "account.failing",
                                        tags,
                                        account.state() == AccountStatus.State.FAILING ? 1 : 0),
                                new Sample("stuck.volumes", tags, 0),
                                new Sample("account.paused", tags, account.paused() ? 1 : 0),
                                new Sample("account.file.broken", tags, account.fileProblem() != null ? 1 : 0),
                                new Sample(
                                        "account.strays", tags, account.strays().size())),
                        WARNINGS.stream().map(kind -> new Sample("warned.machines", tags.and("kind", kind), 0)),
                        zeros("machines", tags, "phase", Phase.values()),
                        zeros("troubled.machines", tags, "category", Category.values()),
                        zeros("held.machines", tags, "kind", Hold.Kind.values()),
                        zeros("hold.age.seconds", tags, "kind", Hold.Kind.values()),
                        zeros(
                                "overdue.steps",
                                tags,
                                "waits_for",
                                Writer.PROVISIONER_SERVICE,
                                Writer.CLASSIFIER_SERVICE))
                .flatMap(samples -> samples);
    }

    private static Stream<Sample> zeros(String gauge, Tags tags, String label, Named... values) {
        return Stream.of(values).map(value -> new Sample(gauge, tags.and(label, value.id()), 0));
    }
}
