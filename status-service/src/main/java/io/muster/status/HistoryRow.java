package io.muster.status;

import io.muster.core.api.HistoryEntry;
import io.muster.core.json.Json;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "history")
@SuppressWarnings("UnusedVariable") // Queries read the key.
public class HistoryRow {
    @Embeddable
    public record Key(String name, long version) {}

    @EmbeddedId
    private Key id;

    private String entry;

    private @Nullable String fleet;

    HistoryEntry read() {
        return Json.read(entry, HistoryEntry.class);
    }
}
