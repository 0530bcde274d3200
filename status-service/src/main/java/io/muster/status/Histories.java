package io.muster.status;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.HistoryEntry;
import io.muster.core.event.Writer;
import io.muster.core.text.Json;
import io.muster.messaging.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;

@ApplicationScoped
public class Histories implements PanacheRepositoryBase<HistoryRow, HistoryRow.Key> {

    private final Database database;

    record Line(String name, HistoryEntry entry) {
        /** Only a decision's line has a category and a rule, so that those lines count each failure once. A pause is none. */
        Optional<ErrorStatus> decided() {
            return Optional.ofNullable(entry.error())
                    .filter(error -> entry.writer() == Writer.CLASSIFIER_SERVICE && !error.isPause());
        }
    }

    Histories(Database database) {
        this.database = database;
    }

    void add(List<Line> lines) {
        if (!lines.isEmpty()) {
            database.update(
                    "insert into history select * from unnest(?, ?, ?, ?::timestamptz[], ?, ?)",
                    Database.column(lines, Line::name),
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
