package io.muster.status;

import io.muster.core.api.HistoryEntry;
import io.muster.core.event.Writer;
import io.muster.core.text.Json;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "history")
@SuppressWarnings("UnusedVariable") // Queries read the fields.
public class HistoryRow {
    @Embeddable
    public record Key(String name, long version) {}

    @EmbeddedId
    private Key id;

    private String entry;
    private Instant at;
    private @Nullable String category;
    private @Nullable String rule;

    HistoryRow() {}

    HistoryRow(String name, HistoryEntry entry) {
        id = new Key(name, entry.version());
        this.entry = Json.write(entry);
        at = entry.at();
        if (entry.error() != null && entry.writer() == Writer.CLASSIFIER_SERVICE) {
            category = entry.error().category().id();
            rule = entry.error().rule();
        }
    }

    HistoryEntry read() {
        return Json.read(entry, HistoryEntry.class);
    }
}
