package io.muster.core.pool;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.event.PoolFact;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the new members of a pool's present spec have fared.
 *
 * @param proven whether one has become available
 * @param finished whether all members have had it, and have been available
 * @param failures in a row
 * @param fallbackFailures the same for those that were made from the last spec that worked
 * @param counted the ids of the latest failures
 */
public record Trial(
        boolean proven,
        boolean finished,
        int failures,
        int fallbackFailures,
        List<String> counted,
        PoolFact.@Nullable MemberFailed lastFailure,
        @Nullable Instant lastFailureAt) {
    static final Trial FRESH = new Trial(false, false, 0, 0, List.of(), null, null);

    /** Twice the highest {@code brakeAfter}, which is the most that one row can count. */
    private static final int MOST_COUNTED = 200;

    Trial failed(PoolFact.MemberFailed failure, Instant at) {
        List<String> ids = Stream.concat(counted.stream(), Stream.of(failure.id()))
                .skip(Math.max(0, counted.size() + 1 - MOST_COUNTED))
                .toList();
        return failure.fallback()
                ? new Trial(
                        proven,
                        finished,
                        failures,
                        fallbackFailures + 1,
                        ids,
                        requireNonNullElse(lastFailure, failure),
                        at)
                : new Trial(proven, finished, failures + 1, fallbackFailures, ids, failure, at);
    }

    Trial worked() {
        return new Trial(true, finished, 0, 0, counted, null, null);
    }

    Trial fallbackWorked() {
        return new Trial(proven, finished, failures, 0, counted, lastFailure, lastFailureAt);
    }

    Trial finish() {
        return new Trial(proven, true, failures, fallbackFailures, counted, lastFailure, lastFailureAt);
    }

    /** After a brake, one member goes alone again. */
    Trial released() {
        return new Trial(false, finished, 0, 0, counted, null, null);
    }
}
