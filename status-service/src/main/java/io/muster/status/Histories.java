package io.muster.status;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.json.Json;
import io.muster.engine.status.HistoryLine;
import io.muster.messaging.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;

@ApplicationScoped
public class Histories implements PanacheRepositoryBase<HistoryRow, HistoryRow.Key> {

    private final Database database;
    private final VisibleFleets visible;

    Histories(Database database, VisibleFleets visible) {
        this.visible = visible;
        this.database = database;
    }

    void add(List<HistoryLine> lines) {
        if (!lines.isEmpty()) {
            database.update(
                    "insert into history select * from unnest(?, ?, ?, ?::timestamptz[], ?, ?, ?)",
                    Database.column(lines, HistoryLine::name),
                    lines.stream().mapToLong(line -> line.entry().version()).toArray(),
                    Database.column(lines, line -> Json.write(line.entry())),
                    Database.times(lines, line -> line.entry().at()),
                    Database.column(
                            lines,
                            line -> line.decided()
                                    .map(error -> error.category().id())
                                    .orElse(null)),
                    Database.column(
                            lines, line -> line.decided().map(ErrorStatus::rule).orElse(null)),
                    Database.column(lines, HistoryLine::fleet));
        }
    }

    void remove(List<String> names) {
        database.update("delete from history where name = any (?)", Database.column(names));
    }

    int removeBefore(Instant time, int limit) {
        return database.update(
                "delete from history where ctid = any (array(select ctid from history where at < ? limit ?))",
                Timestamp.from(time),
                limit);
    }

    List<HistoryEntry> after(MachineStatus machine, long version, int limit) {
        return entries("id.version > ?2 order by id.version", machine, version, limit);
    }

    /** Newest first. */
    public List<HistoryEntry> before(MachineStatus machine, long version, int limit) {
        return entries("id.version < ?2 order by id.version desc", machine, version, limit);
    }

    /** The name may have been another team's before. Release 0.1.0 stored no fleet, so its lines go by the uid. */
    private List<HistoryEntry> entries(String range, MachineStatus machine, long version, int limit) {
        String lines = "id.name = ?1 and ";
        PanacheQuery<HistoryRow> query = visible.get().isAll()
                ? find(lines + range, machine.name(), version)
                : find(
                        lines + "(fleet = ?3 or (fleet is null and entry like ?4)) and " + range,
                        machine.name(),
                        version,
                        machine.fleet(),
                        "%\"uid\":\"" + machine.uid() + "\"%");
        return query.range(0, limit - 1).list().stream().map(HistoryRow::read).toList();
    }
}
