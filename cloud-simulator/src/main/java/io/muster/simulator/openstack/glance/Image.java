package io.muster.simulator.openstack.glance;

import io.muster.simulator.openstack.control.OpenStackAct;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An image. It is queued until its data has been uploaded; the data itself is not kept.
 *
 * @param listing null for one that every list shows
 */
public record Image(
        String id,
        String name,
        boolean active,
        int minRamMb,
        int minDiskGb,
        Instant created,
        OpenStackAct.@Nullable Listing listing) {
    public Image(String id, String name, boolean active, int minRamMb, int minDiskGb, Instant created) {
        this(id, name, active, minRamMb, minDiskGb, created, null);
    }

    public String status() {
        return active ? "active" : "queued";
    }

    String visibility() {
        return listing == OpenStackAct.Listing.COMMUNITY
                ? "community"
                : listing == OpenStackAct.Listing.NOT_ACCEPTED ? "shared" : "public";
    }
}
