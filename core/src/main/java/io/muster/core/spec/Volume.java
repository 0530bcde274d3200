package io.muster.core.spec;

import io.muster.core.json.Added;
import org.jspecify.annotations.Nullable;

/** A data disk. One that is kept has a {@code name}, by which later instances find it. */
public record Volume(
        int sizeGb,
        @Nullable String type,
        @Added("a volume's `name`") @Nullable String name) {

    public Volume(int sizeGb, @Nullable String type) {
        this(sizeGb, type, null);
    }

    /** A name changes nothing in the cloud. */
    public Volume unnamed() {
        return new Volume(sizeGb, type);
    }
}
