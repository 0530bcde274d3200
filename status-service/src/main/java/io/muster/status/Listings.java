package io.muster.status;

import io.muster.core.api.MachineStatus;
import io.muster.messaging.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The index by which machines are filtered and paged. */
@ApplicationScoped
class Listings implements PanacheRepositoryBase<ListingRow, String> {
    private final Database database;

    /** A machine must have one of the values of each list that is not empty, and all the labels. */
    record Filter(
            List<String> names,
            List<String> fleets,
            List<String> accounts,
            List<String> phases,
            List<String> labels,
            List<String> holds) {}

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
    List<String> names(Filter filter, String cursor, int limit) {
        StringBuilder sql = new StringBuilder("select name from listing where name > ?");
        List<Object> parameters = new ArrayList<>(List.of(cursor));
        BiConsumer<String, List<String>> where = (condition, values) -> {
            if (!values.isEmpty()) {
                sql.append(" and ").append(condition);
                parameters.add(Database.column(values));
            }
        };
        where.accept("name = any (?)", filter.names());
        where.accept("fleet = any (?)", filter.fleets());
        where.accept("account = any (?)", filter.accounts());
        where.accept("phase = any (?)", filter.phases());
        where.accept("labels @> ?::text[]", filter.labels());
        where.accept("hold = any (?)", filter.holds());
        parameters.add(limit);
        return database.query(row -> row.getString(1), sql + " order by name limit ?", parameters.toArray());
    }
}
