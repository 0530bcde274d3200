package io.muster.engine.status;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.event.Hold;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Obstacle;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A machine's latest status, and the journal that it came from. */
public record LatestStatus(MachineStatus status, Journal journal) {
    /** Empty if the name has never been asked for. */
    public static Optional<LatestStatus> of(Journal journal, Instant now) {
        return Statuses.of(journal, now).map(status -> new LatestStatus(status, journal));
    }

    /** The hold that {@code status.hold()} names. */
    public @Nullable Hold hold() {
        Trouble trouble = requireNonNull(journal.machine()).shownTrouble();
        return trouble != null && trouble.verdict() instanceof Verdict.Suspend suspend ? suspend.hold() : null;
    }

    /** The hold that {@code status.obstacle()} names: the machine waits in it, or has left it only to probe it. */
    public @Nullable Hold heldIn() {
        Obstacle obstacle = requireNonNull(journal.machine()).obstacle();
        return obstacle == null || status.obstacle() == null ? null : obstacle.hold();
    }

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
}
