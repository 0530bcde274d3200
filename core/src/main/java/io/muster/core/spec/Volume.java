package io.muster.core.spec;

import org.jspecify.annotations.Nullable;

/** A data disk. One that is kept has a {@code name}, by which later instances find it. */
public record Volume(
        int sizeGb, @Nullable String type, @Nullable String name) {

    public Volume(int sizeGb, @Nullable String type) {
        this(sizeGb, type, null);
    }

    /** A name changes nothing in the cloud. */
    public Volume unnamed() {
        return new Volume(sizeGb, type);
    }
}
