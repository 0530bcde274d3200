package io.muster.engine.retention;

import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;

/** The setting {@code MUSTER_KEEP_HISTORY}, and the times that follow from it. */
public record KeepHistory(Duration time) {
    /** What is older goes. */
    public Instant horizon(Instant now) {
        return now.minus(time);
    }

    /** Each time, all living machines are written and the whole log is read. */
    public Duration betweenSnapshots() {
        return Durations.longer(time.dividedBy(10), Duration.ofSeconds(1));
    }

    public Duration betweenRounds() {
        return Durations.shorter(betweenSnapshots(), Duration.ofHours(1));
    }
}
