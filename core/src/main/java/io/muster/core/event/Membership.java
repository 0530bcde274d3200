package io.muster.core.event;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A machine's place in a pool.
 *
 * @param revision that of the pool's spec which it was last given
 * @param moves how often it has overflowed; the entries of the pool's spec are gone through in a circle
 * @param pinned whether it is protected by its own wish, whatever the pool's spec says
 * @param claim set once it has been claimed, and so is no longer a member: the claim's request id, or else empty
 */
public record Membership(
        String pool,
        int revision,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int moves,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean pinned,
        @Nullable String claim) {
    public boolean isClaimed() {
        return claim != null;
    }

    public Membership pinnedIf(boolean protect) {
        return new Membership(pool, revision, moves, protect, claim);
    }

    public Membership claimedBy(@Nullable String requestId) {
        return new Membership(pool, revision, moves, pinned, requireNonNullElse(requestId, ""));
    }
}
