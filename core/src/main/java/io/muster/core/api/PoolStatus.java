package io.muster.core.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.muster.core.text.Named;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pool's status.
 *
 * @param members those being deleted included
 * @param current the members that have the pool's spec, and need no new instance
 * @param accounts how many members each has
 * @param why what it waits for, and what would free it
 * @param error the cloud's, if one holds or has braked it
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record PoolStatus(
        String name,
        String fleet,
        int revision,
        State state,
        int count,
        int members,
        int available,
        int current,
        Map<String, Integer> accounts,
        String why,
        @Nullable ErrorStatus error) {

    public enum State implements Named {
        SCALING,
        ROLLING,
        WAITING,
        DESTROYING,
        STEADY,
        PAUSED,
        BRAKED,
        DESTROYED;

        public boolean isAtRest() {
            return this == STEADY || this == PAUSED || this == BRAKED || this == DESTROYED;
        }
    }

    /** One page of pools. {@code next} is the cursor of the following page. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Page(List<PoolStatus> pools, @Nullable String next) {}
}
