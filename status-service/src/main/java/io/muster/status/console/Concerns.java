package io.muster.status.console;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.messaging.store.Database;
import io.muster.status.Concern;
import io.muster.status.Reads;
import io.muster.status.Where;
import jakarta.inject.Singleton;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What needs attention. All methods need a transaction. */
@Singleton
class Concerns {
    private static final int SHOWN = 50;
    /** Its parameter is {@link #lateBefore}. */
    private static final String ID = "case when due_at < ? then account || '/" + Concern.OVERDUE + "' else concern end";

    private final Database database;
    private final Reads reads;

    /** How many concerns there are, and how many machines they are about. */
    record Tally(int concerns, int machines) {}

    private record Group(String id, int machines, List<String> names, Instant since) {}

    Concerns(Database database, Reads reads) {
        this.database = database;
        this.reads = reads;
    }

    static Where within(Where where, String concern, Instant now) {
        return where.and(ID + " = ?", lateBefore(now), concern);
    }

    Tally tally(Instant now) {
        return database.query(
                        row -> new Tally(row.getInt(1), row.getInt(2)),
                        "select count(distinct id), count(id) from (select " + ID + " as id from listing) as machine",
                        lateBefore(now))
                .get(0);
    }

    /** The gravest first, and otherwise in an order that does not shift under the pointer. */
    List<Concern> gravest(Instant now) {
        List<Group> groups = database.query(
                row -> new Group(
                        row.getString(1),
                        row.getInt(2),
                        List.of((String[]) row.getArray(3).getArray()),
                        row.getTimestamp(4).toInstant()),
                "select id, count(*), (array_agg(name order by " + Fleets.ORDER + "))[1:5], min(since)"
                        + " from (select " + ID
                        + " as id, name, since from listing) as machine where id is not null group by id"
                        + " order by case split_part(id, '/', 2) when 'overdue' then 0 when 'warning' then 3 when 'failed' then 2 else 1 end, id"
                        + " limit ?",
                lateBefore(now),
                SHOWN);
        Map<String, MachineStatus> examples =
                reads.byName(groups.stream().map(group -> group.names().get(0)).toList());
        return groups.stream()
                .map(group -> new Concern(
                        group.id(),
                        group.machines(),
                        group.names(),
                        group.since(),
                        requireNonNull(examples.get(group.names().get(0)))))
                .toList();
    }

    List<String> members(String concern, Instant now) {
        Where where = within(Where.ALL, concern, now);
        return database.query(
                row -> row.getString(1),
                "select name from listing where " + where.sql() + " order by name",
                where.with());
    }

    private static Timestamp lateBefore(Instant now) {
        return Timestamp.from(now.minus(Statuses.OVERDUE_AFTER));
    }
}
