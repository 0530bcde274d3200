package io.muster.status;

import io.muster.core.api.HistoryEntry;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

@ApplicationScoped
class Histories implements PanacheRepositoryBase<HistoryRow, HistoryRow.Key> {

    void add(String name, HistoryEntry entry) {
        persist(new HistoryRow(name, entry));
    }

    List<HistoryEntry> after(String name, long version, int limit) {
        return find("id.name = ?1 and id.version > ?2 order by id.version", name, version)
                .range(0, limit - 1)
                .list()
                .stream()
                .map(HistoryRow::read)
                .toList();
    }
}
