package io.muster.core.policy;

import static java.util.Objects.requireNonNull;

import io.muster.core.lifecycle.Budget;
import io.muster.core.text.Durations;
import io.muster.core.text.Fields;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * How much patience one category gets.
 *
 * @param retries how many, or null for as many as the deadline allows
 * @param deadline how long after the first failure retries end, or null for never
 */
record Allowance(
        @Nullable Integer retries,
        @Nullable Duration deadline,
        Duration firstDelay,
        Duration maxDelay,
        Duration probeInterval,
        Duration maxProbeInterval) {

    private static final int MAX_DOUBLINGS = 20;

    static Allowance read(Fields own, Fields defaults) {
        Function<String, Duration> duration =
                key -> requireNonNull(own.has(key) ? own.duration(key) : defaults.duration(key), key);
        Allowance allowance = new Allowance(
                own.integer("retries", 0, 1000),
                own.duration("deadline"),
                duration.apply("firstDelay"),
                duration.apply("maxDelay"),
                duration.apply("probeInterval"),
                duration.apply("maxProbeInterval"));
        own.refuseUnknownKeys();
        return allowance;
    }

    boolean allowsRetry(Budget.Streak streak, Instant now) {
        return (retries == null || streak.failures() < retries)
                && (deadline == null || now.isBefore(streak.since().plus(deadline)));
    }

    /** Doubles with each failure. Half of it is random, so that machines which failed together do not return together. */
    Duration delay(int earlierFailures, RandomGenerator random) {
        long half = doubled(firstDelay, earlierFailures, maxDelay).toMillis() / 2;
        return Duration.ofMillis(half + random.nextLong(half + 1));
    }

    Duration probeIntervalAfter(int earlierSuspensions) {
        return doubled(probeInterval, earlierSuspensions, maxProbeInterval);
    }

    private static Duration doubled(Duration first, int times, Duration most) {
        return Durations.shorter(first.multipliedBy(1L << Math.min(times, MAX_DOUBLINGS)), most);
    }
}
