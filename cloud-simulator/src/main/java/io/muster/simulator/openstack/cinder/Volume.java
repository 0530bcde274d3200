package io.muster.simulator.openstack.cinder;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A volume.
 *
 * @param change what its status becomes by itself, and when
 */
public record Volume(
        String id,
        Spec spec,
        Instant created,
        Status status,
        @Nullable Change change,
        @Nullable Attachment attachment) {
    public enum Status {
        CREATING,
        DOWNLOADING,
        AVAILABLE,
        RESERVED,
        IN_USE,
        ERROR,
        DELETING,
        DELETED;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What was asked for. */
    public record Spec(
            String name,
            String description,
            int sizeGb,
            String type,
            Map<String, String> metadata,
            @Nullable String imageId) {}

    public record Change(Status to, Instant due) {}

    public record Attachment(String serverId, boolean deleteOnTermination) {}

    Volume becoming(Status now, Status later, Instant due) {
        return new Volume(id, spec, created, now, new Change(later, due), null);
    }

    Volume resting(Status status, @Nullable Attachment attachment) {
        return new Volume(id, spec, created, status, null, attachment);
    }
}
