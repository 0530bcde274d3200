package io.muster.core.event;

import org.jspecify.annotations.Nullable;

/**
 * The request behind an event.
 *
 * @param requestOffset its offset on {@code muster.requests}, or null if it came over HTTP
 */
public record Cause(
        String actor,
        @Nullable String requestId,
        @Nullable Long requestOffset,
        @Nullable ByPool pool) {
    /** The pool whose rule has made a wish, and its revision at the time. */
    public record ByPool(String name, int revision, PoolRule rule) {}

    /** No token can have this name. */
    public static final Cause EXPIRY = new Cause("(ttl)", null, null);

    public Cause(String actor, @Nullable String requestId, @Nullable Long requestOffset) {
        this(actor, requestId, requestOffset, null);
    }

    /** No token can have this name either. */
    public static Cause of(ByPool pool) {
        return new Cause("(pool " + pool.name() + ")", null, null, pool);
    }

    public boolean isRule(PoolRule rule) {
        return pool != null && pool.rule() == rule;
    }

    public boolean isExpiry() {
        return equals(EXPIRY);
    }
}
