package io.muster.core.event;

import org.jspecify.annotations.Nullable;

/**
 * The request behind an event.
 *
 * @param requestOffset its offset on {@code muster.requests}, or null if it came over HTTP
 */
public record Cause(
        String actor, @Nullable String requestId, @Nullable Long requestOffset) {

    /** No token can have this name. */
    public static final Cause EXPIRY = new Cause("(ttl)", null, null);

    public boolean isExpiry() {
        return equals(EXPIRY);
    }
}
