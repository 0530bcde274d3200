package io.muster.core.event;

import io.muster.core.json.Added;
import org.jspecify.annotations.Nullable;

/**
 * The request behind an event.
 *
 * @param requestOffset its offset on {@code muster.requests}, or null if it came another way
 * @param team the actor's teams, with commas between them. Null if it is in none.
 */
public record Cause(
        String actor,
        @Nullable String requestId,
        @Nullable Long requestOffset,
        @Nullable ByPool pool,
        @Added("a team") @Nullable String team) {
    /** The pool whose rule has made a wish, and its revision at the time. */
    public record ByPool(String name, int revision, PoolRule rule) {}

    /** No token can have this name. */
    public static final Cause EXPIRY = new Cause("(ttl)", null, null);

    public Cause(String actor, @Nullable String requestId, @Nullable Long requestOffset) {
        this(actor, requestId, requestOffset, null, null);
    }

    /** No token can have this name either. */
    public static Cause of(ByPool pool) {
        return new Cause("(pool " + pool.name() + ")", null, null, pool, null);
    }

    public boolean isRule(PoolRule rule) {
        return pool != null && pool.rule() == rule;
    }

    public boolean isExpiry() {
        return equals(EXPIRY);
    }

    /** The id under which its answer is kept. No id has a line break, so one team's can never be another's. */
    public @Nullable String idempotencyKey() {
        return requestId == null || team == null ? requestId : team + "\n" + requestId;
    }
}
