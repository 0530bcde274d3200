package io.muster.status;

import static java.util.stream.Collectors.joining;

import io.muster.core.api.Facets;
import io.muster.core.api.MachineStatus;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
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
    private String knownAs;
    private @Nullable String concern;
    private @Nullable Instant dueAt;

    ListingRow() {}

    ListingRow(Listings.Update first) {
        name = first.status().name();
        update(first);
    }

    String name() {
        return name;
    }

    final void update(Listings.Update update) {
        MachineStatus status = update.status();
        knownAs = Stream.of(status.instanceId(), status.privateAddress(), status.publicAddress())
                .filter(Objects::nonNull)
                .collect(joining(" "))
                .toLowerCase(Locale.ROOT);
        concern = Concern.idOf(status).orElse(null);
        dueAt = update.dueAt();
        fleet = status.fleet();
        account = status.account();
        phase = status.phase().id();
        hold = status.hold();
        since = status.since();
        labels = Facets.of(status).labelPairs().toArray(String[]::new);
    }
}
