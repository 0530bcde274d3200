package io.muster.core.lifecycle;

import io.muster.core.spec.ReadyCheck;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an instance's ready check.
 *
 * @param since when the checks began, and so from when {@code within} counts; null until the instance runs
 * @param passes whether its port answers
 * @param problem why it has missed {@code within}, or has stopped passing
 * @param signal the last word of {@code muster ready} or of its {@code readyUrl}
 */
public record Readiness(
        @Nullable Instant since,
        boolean passes,
        @Nullable String problem,
        @Nullable Boolean signal) {

    static final Readiness UNKNOWN = new Readiness(null, false, null, null);

    /** A signal can hold back a machine whose port answers, and cannot stand in for the port. */
    public boolean satisfies(ReadyCheck check) {
        return check.kind() == ReadyCheck.Kind.SIGNAL
                ? Boolean.TRUE.equals(signal)
                : passes && !Boolean.FALSE.equals(signal);
    }

    /** The signal stays, since cloud-init sends it only at an instance's first boot. */
    Readiness restartedAt(Instant now) {
        return new Readiness(now, false, null, signal);
    }

    Readiness observed(@Nullable String found) {
        return new Readiness(since, found == null, found, signal);
    }

    Readiness signalled(boolean ready) {
        return new Readiness(since, passes, problem, ready);
    }
}
