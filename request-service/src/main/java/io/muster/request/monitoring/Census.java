package io.muster.request.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Journal;
import io.muster.messaging.store.Database;
import jakarta.inject.Singleton;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row for each machine, with what the gauges count. All methods need a transaction. */
@Singleton
class Census {
    /** As of then, a status names each step's last deadline, and a probe, which is never overdue, lies later still. */
    private static final Instant HORIZON = Instant.parse("3000-01-01T00:00:00Z");

    private final Database database;

    record Entry(MachineStatus status, @Nullable Hold hold, Journey journey) {
        static Entry of(Journal journal, Journey journey) {
            return new Entry(
                    Statuses.of(journal, HORIZON).orElseThrow(),
                    Journey.holdOf(requireNonNull(journal.machine())).orElse(null),
                    journey);
        }

        @Nullable
        ErrorStatus error() {
            return status.error() == null || status.error().isPause() ? null : status.error();
        }

        /** At the horizon every step is overdue, so that is counted from its deadline. */
        String warnings() {
            return status.warnings().stream()
                    .map(Warning::kind)
                    .filter(kind -> !kind.equals(Warning.OVERDUE))
                    .distinct()
                    .collect(joining(","));
        }

        @Nullable
        Instant dueAt() {
            return status.next() == null ? null : status.next().at();
        }
    }

    /** Machines that are alike in all of this. {@code overdueFor} is the service that they have waited too long for. */
    record Group(
            String account,
            String phase,
            @Nullable String category,
            @Nullable String holdKind,
            @Nullable String overdueFor,
            long machines,
            @Nullable Instant heldSince,
            List<String> warnings) {}

    Census(Database database) {
        this.database = database;
    }

    Map<String, Journey> journeys(Collection<String> names) {
        return database
                .query(
                        row -> Map.entry(
                                row.getString(1),
                                new Journey(
                                        row.getTimestamp(2).toInstant(),
                                        row.getTimestamp(3).toInstant(),
                                        row.getString(4),
                                        instant(row.getTimestamp(5)))),
                        "select name, journey_began, step_began, last_hold, held_since from census where name = any (?)",
                        Database.column(names))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    void save(List<Entry> entries) {
        database.update(
                """
                insert into census
                select * from unnest(?, ?, ?, ?, ?, ?::timestamptz[], ?, ?::timestamptz[], ?::timestamptz[], ?, ?::timestamptz[], ?)
                on conflict (name) do update set
                    account = excluded.account, phase = excluded.phase, category = excluded.category,
                    hold_kind = excluded.hold_kind, due_at = excluded.due_at, due_service = excluded.due_service,
                    journey_began = excluded.journey_began, step_began = excluded.step_began,
                    last_hold = excluded.last_hold, held_since = excluded.held_since, warnings = excluded.warnings""",
                Database.column(entries, entry -> entry.status().name()),
                Database.column(entries, entry -> entry.status().account()),
                Database.column(entries, entry -> entry.status().phase().id()),
                column(entries, Entry::error, error -> error.category().id()),
                column(entries, Entry::hold, hold -> hold.kind().id()),
                Database.times(entries, Entry::dueAt),
                column(
                        entries,
                        entry -> entry.status().next(),
                        next -> next.service().id()),
                Database.times(entries, entry -> entry.journey().began()),
                Database.times(entries, entry -> entry.journey().stepBegan()),
                Database.column(entries, entry -> entry.journey().lastHold()),
                Database.times(entries, entry -> entry.journey().heldSince()),
                Database.column(entries, Entry::warnings));
    }

    List<Group> groups(Instant now) {
        return database.query(
                row -> new Group(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getLong(6),
                        instant(row.getTimestamp(7)),
                        List.of((String[]) row.getArray(8).getArray())),
                """
                select account, phase, category, hold_kind, case when due_at < ? then due_service end, count(*), min(held_since),
                    string_to_array(warnings, ',')
                from census group by 1, 2, 3, 4, 5, warnings""",
                Timestamp.from(now.minus(Statuses.OVERDUE_AFTER)));
    }

    private static <T> Object column(List<Entry> entries, Function<Entry, @Nullable T> part, Function<T, String> text) {
        return Database.column(
                entries,
                entry -> Optional.ofNullable(part.apply(entry)).map(text).orElse(null));
    }

    private static @Nullable Instant instant(@Nullable Timestamp time) {
        return time == null ? null : time.toInstant();
    }
}
