package io.muster.status;

import io.muster.core.api.MachineFilter;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.lifecycle.Journal;
import io.muster.messaging.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The index by which machines are filtered and paged. */
@ApplicationScoped
class Listings implements PanacheRepositoryBase<ListingRow, String> {
    private final Database database;

    /** A machine's latest status, and the journal that it came from. */
    record Update(MachineStatus status, Journal journal) {
        /** When its next step will count as late. The wait for a retry can run on into a longer deadline. */
        @Nullable
        Instant dueAt() {
            MachineStatus.Next next = status.next();
            if (next == null || status.hold() != null) {
                return null;
            }
            return Statuses.of(journal, next.at())
                    .map(MachineStatus::next)
                    .orElse(next)
                    .at();
        }
    }

    /** A hold, with the first few of its machines. */
    record Held(String id, int machines, List<String> names, Instant since) {}

    Listings(Database database) {
        this.database = database;
    }

    void update(Map<String, Update> updates) {
        if (updates.isEmpty()) {
            return;
        }
        Map<String, ListingRow> rows = stream("name in ?1", List.copyOf(updates.keySet()))
                .collect(Collectors.toMap(ListingRow::name, Function.identity()));
        for (Update update : updates.values()) {
            ListingRow row = rows.get(update.status().name());
            if (row == null) {
                persist(new ListingRow(update));
            } else {
                row.update(update);
            }
        }
    }

    /** The first holds after {@code cursor}, in the order of their ids. */
    List<Held> holds(String cursor, int limit) {
        return database.query(
                row -> new Held(
                        row.getString(1),
                        row.getInt(2),
                        List.of((String[]) row.getArray(3).getArray()),
                        row.getTimestamp(4).toInstant()),
                "select hold, count(*), (array_agg(name order by since, name))[1:5], min(since) from listing where hold > ? group by hold order by hold limit ?",
                cursor,
                limit);
    }

    /** The first names after {@code cursor}, in order. */
    List<String> names(MachineFilter filter, String cursor, int limit) {
        Where where = Where.of(filter).and("name > ?", cursor);
        return database.query(
                row -> row.getString(1),
                "select name from listing where " + where.sql() + " order by name limit ?",
                where.with(limit));
    }
}
