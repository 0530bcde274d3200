package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.lifecycle.Trouble;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;

/** How hard an account is driven. A throttled call pauses it and halves its concurrency; each success wins some back. */
final class Pace {
    private static final Duration DEFAULT_PAUSE = Duration.ofSeconds(1);
    private static final Duration MAX_PAUSE = Duration.ofHours(1);

    private int most = 1;
    private double allowed = 1;
    private Instant pausedUntil = Instant.EPOCH;

    void limitTo(int concurrency) {
        most = concurrency;
        allowed = concurrency;
    }

    void throttled(Trouble trouble) {
        // Calls that were in flight together are refused together, and that is one signal.
        if (trouble.at().isAfter(pausedUntil)) {
            allowed = Math.max(1, allowed / 2);
        }
        Duration pause = requireNonNullElse(trouble.failure().error().retryAfter(), DEFAULT_PAUSE);
        pausedUntil = Times.later(pausedUntil, trouble.at().plus(Durations.shorter(pause, MAX_PAUSE)));
    }

    void succeeded() {
        allowed = Math.min(most, allowed + 1 / allowed);
    }

    int slots(Instant now) {
        return now.isBefore(pausedUntil) ? 0 : (int) allowed;
    }

    Instant pausedUntil() {
        return pausedUntil;
    }
}
