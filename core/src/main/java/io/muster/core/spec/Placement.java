package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** One size in one place. What is null is left to the cloud. */
public record Placement(
        @Nullable String size,
        @Nullable String zone,
        @Nullable String network) {
    @Override
    public String toString() {
        return requireNonNullElse(size, "any size")
                + (zone == null ? "" : " in " + zone)
                + (network == null ? "" : " on " + network);
    }
}
