package io.muster.status;

import io.muster.core.api.HistoryEntry;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

@ApplicationScoped
public class Histories implements PanacheRepositoryBase<HistoryRow, HistoryRow.Key> {

    void add(String name, HistoryEntry entry) {
        persist(new HistoryRow(name, entry));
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
