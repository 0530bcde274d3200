package io.muster.simulator.openstack.cinder;

import static java.util.Objects.requireNonNullElse;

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
        ATTACHING,
        IN_USE,
        DETACHING,
        EXTENDING,
        ERROR,
        ERROR_EXTENDING,
        DELETING,
        DELETED;

        public String label() {
            return this == IN_USE ? "in-use" : name().toLowerCase(Locale.ROOT);
        }
    }

    /** What was asked for. Without a {@code zone} it is in Cinder's own. */
    public record Spec(
            String name,
            String description,
            int sizeGb,
            String type,
            Map<String, String> metadata,
            @Nullable String imageId,
            @Nullable String zone) {
        Spec with(int otherGb, Map<String, String> otherMetadata) {
            return new Spec(name, description, otherGb, type, otherMetadata, imageId, zone);
        }
    }

    /** It has a {@code sizeGb} if the volume is growing. */
    public record Change(Status to, Instant due, @Nullable Integer sizeGb) {}

    /** The {@code device} is null in records from before volumes could be attached to a running server. */
    public record Attachment(
            String serverId,
            boolean deleteOnTermination,
            @Nullable String device) {}

    public String zone() {
        return requireNonNullElse(spec.zone(), Volumes.OWN_ZONE);
    }

    Volume with(Spec other) {
        return new Volume(id, other, created, status, change, attachment);
    }

    Volume growingTo(int sizeGb, Instant due) {
        return new Volume(id, spec, created, Status.EXTENDING, new Change(status, due, sizeGb), attachment);
    }

    Volume becoming(Status now, Status later, Instant due) {
        return new Volume(id, spec, created, now, new Change(later, due, null), attachment);
    }

    Volume resting(Status status, @Nullable Attachment attachment) {
        return new Volume(id, spec, created, status, null, attachment);
    }
}
