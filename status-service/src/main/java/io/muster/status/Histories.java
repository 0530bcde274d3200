package io.muster.status;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.HistoryEntry;
import io.muster.core.json.Json;
import io.muster.engine.status.HistoryLine;
import io.muster.messaging.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

@ApplicationScoped
public class Histories implements PanacheRepositoryBase<HistoryRow, HistoryRow.Key> {

    private final Database database;

    Histories(Database database) {
        this.database = database;
    }

    void add(List<HistoryLine> lines) {
        if (!lines.isEmpty()) {
            database.update(
                    "insert into history select * from unnest(?, ?, ?, ?::timestamptz[], ?, ?)",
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
                            lines, line -> line.decided().map(ErrorStatus::rule).orElse(null)));
        }
    }

    List<HistoryEntry> after(String name, long version, int limit) {
        return entries("id.name = ?1 and id.version > ?2 order by id.version", name, version, limit);
    }

    /** Newest first. */
    public List<HistoryEntry> before(String name, long version, int limit) {
        return entries("id.name = ?1 and id.version < ?2 order by id.version desc", name, version, limit);
    }

    private List<HistoryEntry> entries(String query, String name, long version, int limit) {
        return find(query, name, version).range(0, limit - 1).list().stream()
                .map(HistoryRow::read)
                .toList();
    }
}
