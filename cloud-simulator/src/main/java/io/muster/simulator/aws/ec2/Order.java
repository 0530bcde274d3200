package io.muster.simulator.aws.ec2;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a launch asked for, with the defaults filled in. */
record Order(
        Catalog.Image image,
        InstanceType type,
        Catalog.Subnet subnet,
        List<Catalog.Group> groups,
        boolean publicIp,
        boolean deleteInterface,
        List<Disk> disks,
        @Nullable String keyName,
        @Nullable String instanceProfile,
        @Nullable String userData,
        boolean spot) {
    Order withGroups(List<Catalog.Group> others) {
        return new Order(
                image,
                type,
                subnet,
                others,
                publicIp,
                deleteInterface,
                disks,
                keyName,
                instanceProfile,
                userData,
                spot);
    }
}
