package io.muster.provisioning.cloud;

import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Machine;
import org.jspecify.annotations.Nullable;

/**
 * One kept volume, as an adapter needs it.
 *
 * @param token its own, which no attempt has
 * @param zone that of the instance which it is made for
 * @param sizeGb what it is to have
 * @param id null to look for it by its marks
 */
public record VolumeJob(
        String installation,
        String token,
        String machine,
        String name,
        @Nullable String zone,
        int sizeGb,
        @Nullable String type,
        @Nullable String id) {

    public static VolumeJob of(Machine machine, KeptVolume volume) {
        return new VolumeJob(
                machine.order().installation(),
                volume.token(),
                machine.name(),
                volume.name(),
                volume.zone(),
                volume.sizeGb(),
                volume.type(),
                volume.id());
    }

    public VolumeJob withId(@Nullable String other) {
        return new VolumeJob(installation, token, machine, name, zone, sizeGb, type, other);
    }

    public VolumeJob withSize(int otherGb) {
        return new VolumeJob(installation, token, machine, name, zone, otherGb, type, id);
    }
}
