package io.muster.status.console;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Statuses;
import io.muster.engine.status.LatestStatus;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.SqlCondition;
import io.muster.status.AttentionReason;
import io.muster.status.PostgresPoolListing;
import io.muster.status.StatusReader;
import io.muster.status.VisibleFleets;
import jakarta.inject.Singleton;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the entries of "Needs attention". All methods need a transaction. */
@Singleton
class AttentionReader {
    private static final int SHOWN = 50;
    /**
     * Each entry's id and size. Its parameters are the fleets, twice, and {@link #lateBefore}. A machine is in two only if its probe or
     * retry is overdue.
     */
    private static final String SIZES = """
        select concern as id, sum(machines) as machines from headcount where fleet like any (?) and concern <> '' group by 1 having sum(machines) > 0
        union all
        select account || '%s', count(*) from listing where fleet like any (?) and due_at < ? group by account""".formatted(AttentionReason.OVERDUE_SUFFIX);

    private static final String TROUBLED_POOLS = "state in ('braked', 'waiting')";

    private final Database database;
    private final VisibleFleets visible;
    private final StatusReader reads;
    private final PostgresPoolListing pools;

    /** How many entries about machines there are, how many machines they are about, and how many pools have one. */
    record Tally(int entries, int machines, int pools) {}

    private record Size(String id, int machines) {}

    private record Group(Size size, List<String> names, Instant since) {}

    AttentionReader(Database database, StatusReader reads, PostgresPoolListing pools, VisibleFleets visible) {
        this.visible = visible;
        this.database = database;
        this.reads = reads;
        this.pools = pools;
    }

    static SqlCondition within(SqlCondition where, String id, Instant now) {
        String account = id.replaceFirst("/.*", "");
        return id.equals(AttentionReason.overdue(account).id())
                ? where.and("account = ? and due_at < ?", account, lateBefore(now))
                : where.and("concern = ?", id);
    }

    Tally tally(Instant now) {
        return database.query(
                        row -> new Tally(row.getInt(1), row.getInt(2), row.getInt(3)),
                        "select count(*), coalesce(sum(machines), 0), (select count(*) from pool_listing where fleet like any (?) and "
                                + TROUBLED_POOLS + ") from (" + SIZES + ") as concern",
                        fleets(),
                        fleets(),
                        fleets(),
                        lateBefore(now))
                .get(0);
    }

    /** The gravest first, and otherwise in an order that does not shift under the pointer. */
    List<AttentionEntry> gravest(Instant now) {
        List<Group> groups = database
                .query(
                        row -> new Size(row.getString(1), row.getInt(2)),
                        "select * from (" + SIZES + ") as concern"
                                + " order by case split_part(id, '/', 2) when 'overdue' then 0 when 'warning' then 3 when 'failed' then 2 else 1 end, id limit ?",
                        fleets(),
                        fleets(),
                        lateBefore(now),
                        SHOWN)
                .stream()
                .flatMap(size -> group(size, now).stream())
                .toList();
        Map<String, LatestStatus> examples =
                reads.byName(groups.stream().map(group -> group.names().get(0)).toList());
        return groups.stream()
                .flatMap(group -> Stream.ofNullable(examples.get(group.names().get(0)))
                        .flatMap(example -> entry(group, example).stream()))
                .toList();
    }

    /** The first of those that are braked or waiting, by name. */
    List<PoolStatus> pools() {
        return pools.saved(visible.rows().and(TROUBLED_POOLS), SHOWN);
    }

    List<String> members(String id, Instant now) {
        SqlCondition where = within(visible.rows(), id, now);
        return database.query(
                row -> row.getString(1),
                "select name from listing where " + where.sql() + " order by name",
                where.with());
    }

    /** Empty if the example has recovered since it was listed. */
    private static Optional<AttentionEntry> entry(Group group, LatestStatus example) {
        MachineStatus status = example.status();
        String id = group.size().id();
        return Optional.of(AttentionReason.overdue(status.account()))
                .filter(overdue -> overdue.id().equals(id))
                .or(() -> AttentionReason.of(status, example.heldIn()))
                .map(reason ->
                        new AttentionEntry(id, reason, group.size().machines(), group.names(), group.since(), status));
    }

    /** Empty if its last machine has left since it was counted. */
    private Optional<Group> group(Size size, Instant now) {
        SqlCondition where = within(visible.rows(), size.id(), now);
        String members = " from listing where " + where.sql();
        return database
                .query(
                        row -> new Group(
                                size,
                                List.of((String[]) row.getArray(1).getArray()),
                                row.getTimestamp(2).toInstant()),
                        "select array(select name" + members + " order by " + FleetReader.ORDER + " limit 5), since"
                                + members + " order by since limit 1",
                        where.with(where.with()))
                .stream()
                .findFirst();
    }

    private Object fleets() {
        return Database.column(visible.get().forLike());
    }

    private static Timestamp lateBefore(Instant now) {
        return Timestamp.from(now.minus(Statuses.OVERDUE_AFTER));
    }
}
