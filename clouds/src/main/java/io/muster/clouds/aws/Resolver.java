package io.muster.clouds.aws;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.spec.Build;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.CloudException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.ec2.model.BlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.DeviceType;
import software.amazon.awssdk.services.ec2.model.Image;
import software.amazon.awssdk.services.ec2.model.InstanceTypeInfo;
import software.amazon.awssdk.services.ec2.model.Subnet;

/** Turns a spec's names into ids, and works out what the instance will take of the account's quotas. */
record Resolver(Catalog catalog) {
    Launch resolve(String identity, MachineSpec spec, Placement placement) {
        Build build = spec.build();
        AwsOptions options = (AwsOptions) build.options();
        InstanceTypeInfo type = catalog.type(requireNonNull(placement.size()));
        Image image = catalog.images().find(requireNonNull(build.image()), options.imageOwner(), type);
        Subnet subnet = placement.network() == null ? null : catalog.subnet(placement.network(), placement.zone());
        List<BlockDeviceMapping> disks = disksOf(image);
        Ids ids = new Ids(
                subnet == null ? null : subnet.subnetId(),
                build.securityGroups().stream()
                        .map(group -> catalog.groupId(group, subnet))
                        .distinct()
                        .toList(),
                disks.stream()
                        .map(disk ->
                                new Ids.ImageDisk(disk.deviceName(), disk.ebs().volumeSize()))
                        .toList(),
                Devices.free(image.blockDeviceMappings().stream().map(BlockDeviceMapping::deviceName))
                        .limit(build.volumes().size())
                        .toList());
        Map<String, Long> demand =
                Demand.of(placement.size(), type.vCpuInfo().defaultVCpus(), options.spot(), volumes(build, disks));
        return new Launch(identity, placement, image.imageId(), ids.asMap(), demand);
    }

    /** The image's EBS disks, the root first. */
    private static List<BlockDeviceMapping> disksOf(Image image) {
        List<BlockDeviceMapping> disks = image.blockDeviceMappings().stream()
                .filter(mapping -> mapping.ebs() != null && mapping.ebs().volumeSize() != null)
                .sorted(Comparator.comparing(mapping -> !mapping.deviceName().equals(image.rootDeviceName())))
                .toList();
        if (disks.isEmpty() || image.rootDeviceType() == DeviceType.INSTANCE_STORE) {
            throw CloudException.of(
                    Finding.UNSUPPORTED,
                    Operation.CREATE,
                    "Image " + image.imageId() + " does not boot from an EBS volume");
        }
        return disks;
    }

    /** All the volumes that the instance will have. */
    private static List<Volume> volumes(Build build, List<BlockDeviceMapping> disks) {
        List<Volume> volumes = new ArrayList<>();
        disks.forEach(disk -> volumes.add(new Volume(
                disk.ebs().volumeSize(), requireNonNullElse(disk.ebs().volumeTypeAsString(), "standard"))));
        Volume root = volumes.get(0);
        volumes.set(
                0,
                new Volume(
                        requireNonNullElse(build.diskGb(), root.sizeGb()),
                        requireNonNullElse(build.diskType(), NewInstance.typeOf(root))));
        volumes.addAll(build.volumes());
        return volumes;
    }
}
