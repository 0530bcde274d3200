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

    private static final int MOST_AHEAD = 1000;

    private static final Duration LINGER_PER_CREATE = Duration.ofMillis(4);
    private static final Duration LONGEST_LINGER = Duration.ofMillis(300);

    private final Lately accepted = new Lately(Duration.ofSeconds(1));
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

    void createAccepted(Instant now) {
        accepted.add(now);
    }

    void createFailed() {
        accepted.reset();
    }

    boolean isPaused(Instant now) {
        return now.isBefore(pausedUntil);
    }

    int concurrency() {
        return (int) allowed;
    }

    int slots(Instant now) {
        return isPaused(now) ? 0 : concurrency();
    }

    /**
     * How many attempts may be on their way to a create. Each must go through the log first, so a quick cloud would sit idle
     * unless some were opened ahead. A crash leaves those in doubt, so they are no more than the cloud takes in a second.
     */
    int openings(Instant now) {
        return isPaused(now) ? 0 : concurrency() + Math.min(accepted.count(now), MOST_AHEAD);
    }

    Instant pausedUntil() {
        return pausedUntil;
    }

    /** How long reports may wait for others. Every service pays for a batch, however small, and the attempts opened ahead cover the wait. */
    Duration linger(Instant now) {
        return Durations.shorter(LINGER_PER_CREATE.multipliedBy(accepted.count(now)), LONGEST_LINGER);
    }
}
