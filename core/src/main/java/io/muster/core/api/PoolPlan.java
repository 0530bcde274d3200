package io.muster.core.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.event.Warning;
import io.muster.core.spec.FleetEntries;
import io.muster.core.text.Named;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What applying a fleet file would do to one pool.
 *
 * @param outcome how its new members would fare: {@code create}, {@code wait} or {@code fail}; null if it needs none. For a
 *     pool that stays braked it is {@code fail}
 * @param countBefore null if the fleet has no such pool
 * @param adds members that it is short of
 * @param removes members that it has too many
 * @param replaces members that need a new instance
 * @param updates members that follow the spec in place
 * @param takesIn machines of its fleet that become members
 * @param surge how many more members than {@code count} its roll would have at a time
 * @param surgeFits whether the quota has room for those; null if there is no surge, the cloud gives no figures, or new members
 *     would be stopped by something else first
 * @param accounts how many of the added members each would get
 * @param volumes the data volumes that go, or stay, with each member that is removed or replaced
 * @param error why new members would wait or fail
 * @param refusal why {@code apply} would refuse it
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record PoolPlan(
        String name,
        String fleet,
        Action action,
        Plan.@Nullable Action outcome,
        @Nullable Integer countBefore,
        int count,
        List<FleetEntries.Difference> differences,
        int adds,
        int removes,
        int replaces,
        int updates,
        List<String> takesIn,
        int surge,
        @Nullable Boolean surgeFits,
        Map<String, Integer> accounts,
        List<Plan.VolumeFate> volumes,
        List<Warning> warnings,
        @Nullable ErrorStatus error,
        @Nullable String hold,
        @Nullable String refusal) {

    /** The kind of warning on a pool that the apply would leave braked. */
    public static final String BRAKED = "braked";

    public enum Action implements Named {
        CREATE,
        /** Members are replaced, within its limits. */
        ROLL,
        /** Its count, its limits or its members change, and none is replaced. */
        UPDATE,
        KEEP,
        /** The file does not list it, and it is left alone. */
        UNLISTED,
        /** The file does not list it, and prunes. */
        DESTROY,
        REFUSE
    }

    /** For a pool to which nothing happens but the {@code action}. */
    public static PoolPlan of(
            String name,
            String fleet,
            Action action,
            @Nullable Integer countBefore,
            int removes,
            List<Plan.VolumeFate> volumes,
            @Nullable String refusal) {
        int count = action == Action.DESTROY ? 0 : requireNonNullElse(countBefore, 0);
        return new PoolPlan(
                name,
                fleet,
                action,
                null,
                countBefore,
                count,
                List.of(),
                0,
                removes,
                0,
                0,
                List.of(),
                0,
                null,
                Map.of(),
                volumes,
                List.of(),
                null,
                null,
                refusal);
    }
}
