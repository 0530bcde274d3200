package io.muster.status;

import io.muster.core.api.Facets;
import io.muster.core.api.MachineStatus;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "listing")
@SuppressWarnings("UnusedVariable") // Queries read the fields.
public class ListingRow {
    @Id
    private String name;

    private String fleet;
    private String account;
    private String phase;
    /** Each as {@code key=value}. */
    private String[] labels;

    private @Nullable String hold;
    private Instant since;

    ListingRow() {}

    ListingRow(MachineStatus status) {
        name = status.name();
        update(status);
    }

    String name() {
        return name;
    }

    final void update(MachineStatus status) {
        fleet = status.fleet();
        account = status.account();
        phase = status.phase().id();
        hold = status.hold();
        since = status.since();
        labels = Facets.of(status).labelPairs().toArray(String[]::new);
    }
}
