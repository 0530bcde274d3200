package io.muster.core.lifecycle;

import io.muster.core.diagnosis.Category;
import io.muster.core.json.Shared;
import io.muster.core.spec.Placement;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a machine has used up since it last succeeded or a person last stepped in.
 *
 * @param tried the placements that it has moved away from since it was last suspended
 */
public record Budget(Map<Category, Streak> streaks, List<Placement> tried, int suspensions) implements Shared {
    public static final Budget FRESH = new Budget(Map.of(), List.of(), 0);

    public record Streak(int failures, Instant since) {}

    /** The failures of this category so far, which begin {@code now} if there are none. */
    public Streak streak(Category category, Instant now) {
        return streaks.getOrDefault(category, new Streak(0, now));
    }

    Budget after(Trouble trouble, Verdict verdict) {
        Category category = verdict.diagnosis().category();
        Streak streak = streak(category, trouble.at());
        Map<Category, Streak> counted = new HashMap<>(streaks);
        counted.put(category, new Streak(streak.failures() + 1, streak.since()));
        if (verdict instanceof Verdict.Suspend) {
            return new Budget(Map.copyOf(counted), List.of(), suspensions + 1);
        }
        Placement failed = trouble.failure().placement();
        boolean moves = verdict instanceof Verdict.Retry retry
                && retry.placement() != null
                && !failed.equals(retry.placement());
        return new Budget(
                Map.copyOf(counted),
                moves
                        ? Stream.concat(tried.stream(), Stream.of(failed))
                                .distinct()
                                .toList()
                        : tried,
                suspensions);
    }

    Budget withNothingTried() {
        return new Budget(streaks, List.of(), suspensions);
    }
}
