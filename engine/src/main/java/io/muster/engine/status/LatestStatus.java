package io.muster.engine.status;

import static java.util.stream.Collectors.joining;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.lifecycle.Journal;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A machine's latest status, and the journal that it came from. */
public record LatestStatus(MachineStatus status, Journal journal) {
    /** When its next step will count as late. The wait for a retry can run on into a longer deadline. */
    public @Nullable Instant dueAt() {
        MachineStatus.Next next = status.next();
        if (next == null || status.hold() != null) {
            return null;
        }
        return Statuses.of(journal, next.at())
                .map(MachineStatus::next)
                .orElse(next)
                .at();
    }

    /** What a search finds it by, besides its name. */
    public String knownAs() {
        return Stream.of(status.instanceId(), status.privateAddress(), status.publicAddress())
                .filter(Objects::nonNull)
                .collect(joining(" "))
                .toLowerCase(Locale.ROOT);
    }
}
