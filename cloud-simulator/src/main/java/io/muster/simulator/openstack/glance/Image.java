package io.muster.simulator.openstack.glance;

import java.time.Instant;

/** An image. It is queued until its data has been uploaded; the data itself is not kept. */
public record Image(String id, String name, boolean active, int minRamMb, int minDiskGb, Instant created) {
    public String status() {
        return active ? "active" : "queued";
    }
}
