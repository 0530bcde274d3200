package io.muster.core.spec;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a pool rolls, heals and overflows.
 *
 * @param heal null if it does not heal
 */
public record PoolLimits(
        Amount maxSurge,
        Amount maxUnavailable,
        int brakeAfter,
        @Nullable Healing heal,
        @Nullable Duration maxAge,
        Duration overflowAfter) {

    public record Healing(Duration after, Amount atMost) {
        /** With more members in trouble than this, the cause is more likely an outage than the members. */
        public int mostAtOnce(int count) {
            return Math.max(1, atMost.roundedDown(count));
        }
    }

    /** Whether a member is deleted before its successor is made, which then has its name. */
    public boolean keepsNames() {
        return maxSurge.value() == 0;
    }

    /** The most members that the clouds may hold, those being deleted included. */
    public int ceiling(int count) {
        return count + maxSurge.roundedUp(count);
    }

    /** The fewest available members that a roll may leave. A percentage that comes to nothing must not stop a roll that has no surge. */
    public int floor(int count) {
        return Math.max(0, count - Math.max(maxUnavailable.roundedDown(count), keepsNames() ? 1 : 0));
    }
}
