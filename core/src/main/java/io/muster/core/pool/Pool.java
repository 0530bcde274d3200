package io.muster.core.pool;

import io.muster.core.spec.PoolLimits;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the log says about a pool. Which machines are its members is in their own events.
 *
 * @param at when a user last asked something of it
 * @param previous the last other spec that worked
 * @param healsFrom when healing was last allowed again, or null while it is held
 */
public record Pool(
        String name,
        String uid,
        String installation,
        String fleet,
        int revision,
        Instant at,
        int count,
        PoolLimits limits,
        Template template,
        @Nullable Template previous,
        Trial trial,
        boolean paused,
        boolean destroy,
        @Nullable Instant healsFrom) {

    public boolean isBraked() {
        return trial.failures() >= limits.brakeAfter();
    }

    /** The last spec that worked. The present one is that only once all members have it, unless there is no other. */
    public Optional<Template> lastGood() {
        return trial.finished() || (previous == null && trial.proven())
                ? Optional.of(template)
                : Optional.ofNullable(previous);
    }

    /** The last spec that worked, unless that has stopped working too. */
    public Optional<Template> fallback() {
        return lastGood().filter(any -> trial.fallbackFailures() < limits.brakeAfter());
    }

    /** What to heal and scale with: a spec that is known to work, where there is one. Empty if the pool is to make nothing. */
    public Optional<Template> safest() {
        if (isBraked()) {
            return fallback();
        }
        return trial.proven() ? Optional.of(template) : fallback().or(() -> Optional.of(template));
    }

    public boolean mayRoll() {
        return !paused && !isBraked();
    }

    public int floor() {
        return limits.floor(count);
    }

    public int ceiling() {
        return limits.ceiling(count);
    }
}
