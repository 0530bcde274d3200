package io.muster.status;

import static java.util.stream.Collectors.joining;

import io.muster.core.api.Facets;
import io.muster.core.api.MachineStatus;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.json.Json;
import io.muster.engine.status.LatestStatus;
import io.muster.engine.status.StatusService;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The index by which machines are filtered, paged and counted. */
@Singleton
class Listings {
    /**
     * Saves the rows that have changed, and adjusts their counts. The subtraction sees the rows as they were before the statement. The counts are
     * locked in order, so that two replicas cannot deadlock.
     */
    private static final String UPDATE = """
        with fresh as (
            select * from unnest(?, ?, ?, ?, ?::jsonb[], ?, ?::timestamptz[], ?, ?, ?::timestamptz[], ?, ?, ?, ?, ?, ?)
                as fresh (name, fleet, account, phase, labels, hold, since, known_as, concern, due_at, held_in,
                    category, warnings, hold_kind, due_service, pool)
        ), saved as (
            insert into listing
            select name, fleet, account, phase, array(select jsonb_array_elements_text(labels)), hold, since, known_as,
                concern, due_at, held_in, category, warnings, hold_kind, due_service, pool
            from fresh
            on conflict (name) do update set fleet = excluded.fleet, account = excluded.account, phase = excluded.phase,
                labels = excluded.labels, hold = excluded.hold, since = excluded.since, known_as = excluded.known_as,
                concern = excluded.concern, due_at = excluded.due_at, held_in = excluded.held_in,
                category = excluded.category, warnings = excluded.warnings, hold_kind = excluded.hold_kind,
                due_service = excluded.due_service, pool = excluded.pool
            where listing is distinct from excluded
        )
        insert into headcount
        select fleet, account, phase, coalesce(concern, ''), sum(change) from (
            select fleet, account, phase, concern, 1 as change from fresh
            union all
            select fleet, account, phase, concern, -1 from listing where name = any (?)) as changes
        group by 1, 2, 3, 4 having sum(change) <> 0 order by 1, 2, 3, 4
        on conflict (fleet, account, phase, concern) do update set machines = headcount.machines + excluded.machines""";

    private final Database database;
    private final VisibleFleets visible;

    /** A hold, with the first few of its machines. */
    record Held(String id, int machines, List<String> names, Instant since) {}

    /** {@code next} is the cursor of the following page. */
    record Page(List<String> names, @Nullable String next) {}

    Listings(Database database, VisibleFleets visible) {
        this.visible = visible;
        this.database = database;
    }

    /** One update for each name at most. */
    void update(Collection<LatestStatus> updates) {
        if (updates.isEmpty()) {
            return;
        }
        List<MachineStatus> statuses =
                updates.stream().map(LatestStatus::status).toList();
        Object names = Database.column(statuses, MachineStatus::name);
        database.update(
                UPDATE,
                names,
                Database.column(statuses, MachineStatus::fleet),
                Database.column(statuses, MachineStatus::account),
                Database.column(statuses, status -> status.phase().id()),
                Database.column(statuses, status -> Json.write(Facets.of(status).labelPairs())),
                Database.column(statuses, MachineStatus::hold),
                Database.times(
                        statuses,
                        status -> status.obstacle() == null
                                ? status.since()
                                : status.obstacle().since()),
                Database.column(statuses, Listings::knownAs),
                Database.column(
                        updates,
                        update -> AttentionReason.of(update.status(), update.heldIn())
                                .map(AttentionReason::id)
                                .orElse(null)),
                Database.times(updates, LatestStatus::dueAt),
                column(updates, LatestStatus::heldIn, Hold::id),
                column(
                        statuses,
                        MachineStatus::error,
                        error -> error.isPause() ? null : error.category().id()),
                Database.column(statuses, Listings::warnings),
                column(updates, LatestStatus::hold, hold -> hold.kind().id()),
                column(statuses, MachineStatus::next, next -> next.service().id()),
                Database.column(statuses, MachineStatus::pool),
                names);
    }

    /** A replica of release 0.1.0 leaves the columns that it does not know as they were. */
    void listTroubledAgain() {
        database.update("""
            insert into due_step (lane, name) select ?, name from listing
            where num_nonnulls(concern, due_at, hold, held_in, category, hold_kind, due_service) > 0 or warnings <> ''
            """, StatusService.LANE);
    }

    void remove(List<String> names) {
        database.update("""
            with removed as (delete from listing where name = any (?) returning *)
            insert into headcount select fleet, account, phase, coalesce(concern, ''), -count(*) from removed
            group by 1, 2, 3, 4 order by 1, 2, 3, 4
            on conflict (fleet, account, phase, concern) do update set machines = headcount.machines + excluded.machines""", Database.column(names));
        // Fleets come and go too.
        database.update(
                "delete from headcount where ctid = any (array(select ctid from headcount where machines = 0 for update skip locked))");
    }

    /** The first holds after {@code cursor}, in the order of their ids. */
    List<Held> holds(String cursor, int limit) {
        SqlCondition where = visible.rows().and("held_in > ?", cursor);
        return database.query(
                row -> new Held(
                        row.getString(1),
                        row.getInt(2),
                        List.of((String[]) row.getArray(3).getArray()),
                        row.getTimestamp(4).toInstant()),
                "select held_in, count(*), (array_agg(name order by since, name))[1:5], min(since) from listing where "
                        + where.sql() + " group by 1 order by 1 limit ?",
                where.with(limit));
    }

    /** The first names after {@code cursor}, in order. */
    Page page(SqlCondition filter, String cursor, int limit) {
        SqlCondition where = filter.within(visible.get()).and("name > ?", cursor);
        List<String> names = database.query(
                row -> row.getString(1),
                "select name from listing where " + where.sql() + " order by name limit ?",
                where.with(limit + 1));
        return names.size() > limit ? new Page(names.subList(0, limit), names.get(limit - 1)) : new Page(names, null);
    }

    /** What a search finds a machine by, besides its name. */
    static String knownAs(MachineStatus status) {
        return Stream.concat(Stream.of(status.instanceId(), status.hostname()), status.addresses().stream())
                .filter(known -> known != null && !known.equals(status.name()))
                .collect(joining(" "))
                .toLowerCase(Locale.ROOT);
    }

    /** Without {@code overdue}, which comes with no event and so is counted from the deadline. */
    private static String warnings(MachineStatus status) {
        return status.warnings().stream()
                .map(Warning::kind)
                .filter(kind -> !kind.equals(Warning.OVERDUE))
                .distinct()
                .collect(joining(","));
    }

    /** Null for each row that has no such part. */
    private static <R, T> Object column(
            Collection<R> rows, Function<R, @Nullable T> part, Function<T, @Nullable String> text) {
        return Database.column(
                rows, row -> Optional.ofNullable(part.apply(row)).map(text).orElse(null));
    }
}
