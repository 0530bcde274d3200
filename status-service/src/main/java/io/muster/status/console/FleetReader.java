package io.muster.status.console;

import io.muster.core.lifecycle.Phase;
import io.muster.core.text.Named;
import io.muster.engine.status.LatestStatus;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import io.muster.status.StatusReader;
import io.muster.status.VisibleFleets;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the fleet page. Whatever the fleet's size, it reads the journals of only the machines that are shown. */
@Singleton
class FleetReader {
    /** Puts {@code web-2} before {@code web-10}. The listing has an index in this order. */
    static final String ORDER = "rtrim(name, '0123456789'), length(name), name";

    private static final int MAX_FLEETS = 500;
    private static final int FEW_MATCHES = 2000;

    private final Database database;
    private final VisibleFleets visible;
    private final StatusReader reads;

    FleetReader(Database database, StatusReader reads, VisibleFleets visible) {
        this.visible = visible;
        this.database = database;
        this.reads = reads;
    }

    /** Needs a transaction. */
    FleetView view(FleetQuery query, Instant now) {
        SqlCondition asked = query.where(now).within(visible.get());
        Optional<SqlCondition> few = query.q().isEmpty() ? Optional.empty() : fewMatches(asked);
        SqlCondition where = few.orElse(asked);
        Map<Phase, Integer> counts = database
                .query(
                        row -> Map.entry(
                                Named.parse(Phase.class, row.getString(1)).orElseThrow(), row.getInt(2)),
                        (query.isCounted()
                                        ? "select phase, sum(machines) from headcount where "
                                        : "select phase, count(*) from listing where ")
                                + where.sql() + " group by phase",
                        where.with())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        int skipped = new FleetView(query, counts, List.of(), List.of()).first() - 1;
        SqlCondition shown =
                query.phase().isEmpty() ? where.and(SqlCondition.NOT_OVER) : where.and("phase = ?", query.phase());
        Search search = Search.of(query.q());
        List<String> names = few.isPresent() ? exactFirst(shown, search, skipped) : namedFirst(shown, search, skipped);
        Map<String, LatestStatus> statuses = reads.byName(names);
        return new FleetView(
                query,
                counts,
                names.stream()
                        .flatMap(name -> Stream.ofNullable(statuses.get(name)))
                        .map(LatestStatus::status)
                        .toList(),
                fleets(query));
    }

    private List<String> exactFirst(SqlCondition shown, Search search, int skipped) {
        SqlCondition exact = search.exact();
        return names(shown, "(" + exact.sql() + ") desc, " + ORDER, exact.with(FleetView.PAGE_SIZE, skipped));
    }

    /** Sorting many matches would cost several times their scan, so the index gives the order, and only whole names go first. */
    private List<String> namedFirst(SqlCondition shown, Search search, int skipped) {
        List<String> named = search.words().isEmpty()
                ? List.of()
                : inOrder(shown.and("name = any (?)", search.lowerCase()), FleetView.PAGE_SIZE, 0);
        SqlCondition others = shown.and("name <> all (?)", Database.column(named));
        return skipped > 0
                ? inOrder(others, FleetView.PAGE_SIZE, skipped - named.size())
                : Stream.concat(named.stream(), inOrder(others, FleetView.PAGE_SIZE - named.size(), 0).stream())
                        .toList();
    }

    private List<String> inOrder(SqlCondition where, int limit, int offset) {
        return names(where, ORDER, limit, offset);
    }

    /** {@code parameters} are those of the order, and then the limit and the offset. */
    private List<String> names(SqlCondition where, String order, Object... parameters) {
        return database.query(
                row -> row.getString(1),
                "select name from listing where " + where.sql() + " order by " + order + " limit ? offset ?",
                where.with(parameters));
    }

    /** A search scans the table. If it has few matches, it is replaced by their names, so that the page scans only once. */
    private Optional<SqlCondition> fewMatches(SqlCondition search) {
        List<String> found = database.query(
                row -> row.getString(1),
                "select name from listing where " + search.sql() + " limit ?",
                search.with(FEW_MATCHES + 1));
        return found.size() > FEW_MATCHES
                ? Optional.empty()
                : Optional.of(SqlCondition.ALL.and("name = any (?)", Database.column(found)));
    }

    private List<String> fleets(FleetQuery query) {
        SqlCondition where = visible.rows().and(SqlCondition.NOT_OVER);
        List<String> living = database.query(
                row -> row.getString(1),
                "select distinct fleet from headcount where " + where.sql()
                        + " and machines > 0 order by fleet limit ?",
                where.with(MAX_FLEETS));
        return Stream.concat(living.stream(), Stream.of(query.fleet()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }
}
