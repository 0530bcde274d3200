package io.muster.simulator.openstack.nova;

import io.muster.simulator.openstack.cinder.Volume;
import io.muster.simulator.openstack.neutron.SecurityGroup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a create asked for, once it has been checked.
 *
 * @param imageId null if the server boots from a volume
 * @param buildFailure the message with which a fault wants the build to fail
 */
public record Order(
        String name,
        Flavor flavor,
        @Nullable String imageId,
        @Nullable String zone,
        @Nullable String keyName,
        @Nullable String userData,
        List<SecurityGroup> securityGroups,
        List<String> networkIds,
        List<String> portIds,
        List<Disk> disks,
        @Nullable String buildFailure,
        boolean foreign) {

    /** A block device: a volume that exists, or one for Nova to make. */
    public record Disk(@Nullable String volumeId, Volume.@Nullable Spec toMake, boolean deleteOnTermination) {}
}
