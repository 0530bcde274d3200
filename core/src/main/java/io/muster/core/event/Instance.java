package io.muster.core.event;

import org.jspecify.annotations.Nullable;

/** An instance as last seen. {@code state} is the cloud's own word. */
public record Instance(
        String id,
        @Nullable String state,
        @Nullable String zone,
        @Nullable String privateAddress,
        @Nullable String publicAddress) {
    public static Instance of(String id) {
        return new Instance(id, null, null, null, null);
    }
}
