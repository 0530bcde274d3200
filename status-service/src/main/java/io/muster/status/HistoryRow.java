package io.muster.status;

import io.muster.core.api.HistoryEntry;
import io.muster.core.text.Json;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

@Entity
@Table(name = "history")
public class HistoryRow {
    @Embeddable
    public record Key(String name, long version) {}

    @EmbeddedId
    @SuppressWarnings("UnusedVariable") // Queries read it.
    private Key id;

    private String entry;

    HistoryRow() {}

    HistoryRow(String name, HistoryEntry entry) {
        id = new Key(name, entry.version());
        this.entry = Json.write(entry);
    }

    HistoryEntry read() {
        return Json.read(entry, HistoryEntry.class);
    }
}
