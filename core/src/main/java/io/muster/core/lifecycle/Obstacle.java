package io.muster.core.lifecycle;

import io.muster.core.event.Activity;
import io.muster.core.event.Hold;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The trouble that last suspended or failed a machine. A probe or a retry clears the machine's error for as long as it
 * tries, so this is kept until a try has succeeded. Otherwise every probe would make the trouble look new, or gone.
 *
 * @param since when the machine first met it
 */
public record Obstacle(Trouble trouble, Instant since) {

    /** Null unless the trouble's verdict is to suspend or to fail. It is as old as an {@code earlier} one of its kind. */
    static @Nullable Obstacle of(@Nullable Trouble trouble, @Nullable Obstacle earlier, Instant now) {
        if (trouble == null
                || !(trouble.verdict() instanceof Verdict.Suspend || trouble.verdict() instanceof Verdict.Abandon)) {
            return null;
        }
        Obstacle met = new Obstacle(trouble, now);
        return earlier != null && earlier.kind().equals(met.kind()) ? new Obstacle(trouble, earlier.since) : met;
    }

    /** Null if the machine has failed. */
    public @Nullable Hold hold() {
        return trouble.verdict() instanceof Verdict.Suspend suspend ? suspend.hold() : null;
    }

    /** Whether the attempt has come further than the step that failed. It may still fail at a later one. */
    public boolean isPassedBy(@Nullable Attempt attempt) {
        Activity during = trouble.failure().during();
        return attempt != null
                && attempt.stage() == Stage.BUILDING
                && (during == Activity.PREPARE || during == Activity.CREATE || during == Activity.RUN);
    }

    /** A machine with several places goes from one capacity hold to another, and that is one wait. */
    private Optional<Hold.Kind> kind() {
        return Optional.ofNullable(hold()).map(Hold::kind);
    }
}
