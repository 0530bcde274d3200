package io.muster.provisioning.pacing;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.lifecycle.Trouble;
import io.muster.core.text.Durations;
import io.muster.provisioning.machines.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** How hard an account is driven. A throttled call pauses it and halves its concurrency; each success wins some back. */
public final class Pace {
    private static final Duration DEFAULT_PAUSE = Duration.ofSeconds(1);
    private static final Duration MAX_PAUSE = Duration.ofHours(1);

    private static final int MOST_AHEAD = 1000;

    private static final Duration LINGER_PER_CREATE = Duration.ofMillis(4);
    private static final Duration LONGEST_LINGER = Duration.ofMillis(300);

    private final SlidingCount accepted = new SlidingCount(Duration.ofSeconds(1));
    private int most = 1;
    private double allowed = 1;
    private Instant pausedUntil = Instant.EPOCH;

    private final SlotQueue openings;
    private final SlotQueue creates = new SlotQueue(this::concurrency);
    private final SlotQueue upkeep;

    public Pace(InstantSource clock) {
        openings = new SlotQueue(() -> mostOpenings(clock.instant()));
        upkeep = new SlotQueue(() -> isPaused(clock.instant()) ? 0 : concurrency());
    }

    /** A machine is in here from resolving its names until its create is answered. */
    public SlotQueue openings() {
        return openings;
    }

    /** The calls of those machines have their own slots, so that they never delay settling, observing or deleting. */
    public SlotQueue creates() {
        return creates;
    }

    /** For every other call about one machine. */
    public SlotQueue upkeep() {
        return upkeep;
    }

    public void limitTo(int concurrency) {
        most = concurrency;
        allowed = concurrency;
    }

    public void throttled(Trouble trouble) {
        // Calls that were in flight together are refused together, and that is one signal.
        if (trouble.at().isAfter(pausedUntil)) {
            allowed = Math.max(1, allowed / 2);
        }
        Duration pause = requireNonNullElse(trouble.failure().error().retryAfter(), DEFAULT_PAUSE);
        pausedUntil = Times.later(pausedUntil, trouble.at().plus(Durations.shorter(pause, MAX_PAUSE)));
    }

    public void succeeded() {
        allowed = Math.min(most, allowed + 1 / allowed);
    }

    public void createAccepted(Instant now) {
        accepted.add(now);
    }

    public void createFailed() {
        accepted.reset();
    }

    public boolean isPaused(Instant now) {
        return now.isBefore(pausedUntil);
    }

    private int concurrency() {
        return (int) allowed;
    }

    /**
     * How many attempts may be on their way to a create. Each must go through the log first, so a quick cloud would sit idle
     * unless some were opened ahead. A crash leaves those in doubt, so they are no more than the cloud takes in a second.
     */
    private int mostOpenings(Instant now) {
        return isPaused(now) ? 0 : concurrency() + Math.min(accepted.count(now), MOST_AHEAD);
    }

    public Instant pausedUntil() {
        return pausedUntil;
    }

    /** How long reports may wait for others. Every service pays for a batch, however small, and the attempts opened ahead cover the wait. */
    public Duration linger(Instant now) {
        return Durations.shorter(LINGER_PER_CREATE.multipliedBy(accepted.count(now)), LONGEST_LINGER);
    }
}
