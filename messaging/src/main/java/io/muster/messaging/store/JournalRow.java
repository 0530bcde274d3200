package io.muster.messaging.store;

import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Json;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "journal")
public class JournalRow {
    @Id
    private String name;

    private @Nullable String state;

    Journal read() {
        return state == null ? Journal.empty(name) : Json.read(state, Journal.class);
    }

    void write(Journal journal) {
        state = Json.write(journal);
    }
}
