package io.muster.status;

import io.muster.core.api.MachineFilter;
import io.muster.core.api.MachineStatus;
import io.muster.messaging.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The index by which machines are filtered and paged. */
@ApplicationScoped
class Listings implements PanacheRepositoryBase<ListingRow, String> {
    private final Database database;

    /** A hold, with the first few of its machines. */
    record Held(String id, int machines, List<String> names, Instant since) {}

    Listings(Database database) {
        this.database = database;
    }

    void update(Collection<MachineStatus> statuses) {
        if (statuses.isEmpty()) {
            return;
        }
        Map<String, ListingRow> rows = stream(
                        "name in ?1", statuses.stream().map(MachineStatus::name).toList())
                .collect(Collectors.toMap(ListingRow::name, Function.identity()));
        for (MachineStatus status : statuses) {
            ListingRow row = rows.get(status.name());
            if (row == null) {
                persist(new ListingRow(status));
            } else {
                row.update(status);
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
