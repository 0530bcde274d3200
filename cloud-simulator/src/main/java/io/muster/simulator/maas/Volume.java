package io.muster.simulator.maas;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What can hold a filesystem: a partition, or a whole {@link Disk}. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
class Volume {
    record Filesystem(
            String type,
            @Nullable String label,
            @Nullable String mountPoint,
            @Nullable String options) {
        /** The kind of virtual device that this is a part of, in MAAS's words. */
        Optional<String> group() {
            return Optional.ofNullable(
                    switch (type) {
                        case "lvm-pv" -> "volume group";
                        case "bcache-backing" -> "Bcache";
                        default -> null;
                    });
        }
    }

    long id;
    long size;
    boolean bootable;

    @Nullable
    Filesystem filesystem;

    /** What it had when the node was allocated, and gets back at the release. */
    @Nullable
    Filesystem unallocated;
}
