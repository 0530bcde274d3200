package io.muster.provisioner.steps;

import java.time.Duration;
import java.time.Instant;

/** How many times something has happened lately. Each fades with age, so a steady rate comes to one {@code span}'s worth. */
final class Lately {
    private final Duration span;
    private double count;
    private Instant asOf = Instant.EPOCH;

    Lately(Duration span) {
        this.span = span;
    }

    void add(Instant now) {
        count = faded(now) + 1;
        asOf = now;
    }

    int count(Instant now) {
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
