package io.muster.provisioning.pacing;

import java.time.Duration;
import java.time.Instant;

/** How many times something has happened lately. Each fades with age, so a steady rate comes to one {@code span}'s worth. */
public final class SlidingCount {
    private final Duration span;
    private double count;
    private Instant asOf = Instant.EPOCH;

    public SlidingCount(Duration span) {
        this.span = span;
    }

    public void add(Instant now) {
        count = faded(now) + 1;
        asOf = now;
    }

    public int count(Instant now) {
        return (int) Math.round(faded(now));
    }

    void reset() {
        count = 0;
    }

    private double faded(Instant now) {
        // StrictMath, so that a simulation replays alike on every machine.
        return count * StrictMath.exp(-Math.max(0, Duration.between(asOf, now).toMillis()) / (double) span.toMillis());
    }
}
