package io.muster.simulator.aws.ec2;

import static io.muster.simulator.aws.iam.IamApi.PROFILE;
import static io.muster.simulator.aws.iam.IamApi.PROFILE_ARN;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.ec2.Catalog.Group;
import io.muster.simulator.aws.ec2.Catalog.Image;
import io.muster.simulator.aws.ec2.Catalog.Subnet;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.cloud.Guest;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Refusal;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of a launch, and refuses what could never work. */
record OrderReader(Settings settings, Catalog catalog) {
    static final String KEY_PAIR = "ops";

    private static final int MAX_USER_DATA = 16_384;
    private static final int MAX_GROUPS = 5;

    Order read(Params params) {
        Image image = catalog.image(params.require("ImageId"));
        if (!image.shownState().equals("available")) {
            throw new Refusal(400, "InvalidAMIID.Unavailable", "The image id '[" + image.id() + "]' is not available");
        }
        InstanceType type = type(params.require("InstanceType"), image);
        Params network = network(params);
        boolean spot = params.get("InstanceMarketOptions.MarketType").equals(Optional.of("spot"));
        Subnet subnet = namedSubnet(params).orElseGet(() -> anySubnet(type, spot));
        if (!type.zones().contains(subnet.zone())) {
            throw new Refusal(
                    400,
                    "Unsupported",
                    "Your requested instance type (" + type.name()
                            + ") is not supported in your requested Availability Zone (" + subnet.zone()
                            + "). Please retry your request by not specifying an Availability Zone or choosing "
                            + String.join(", ", type.zones()) + ".");
        }
        return new Order(
                image,
                type,
                subnet,
                groups(network, subnet),
                network.flag("AssociatePublicIpAddress").orElse(subnet.isDefault()),
                network.flag("DeleteOnTermination").orElse(true),
                disks(params, image),
                keyName(params),
                instanceProfile(params),
                userData(params),
                spot);
    }

    /** The subnet that the launch names, or the default subnet of the zone that it names. */
    Optional<Subnet> namedSubnet(Params params) {
        Optional<String> zone = params.get("Placement.AvailabilityZone");
        if (zone.isPresent() && !AwsSettings.ZONES.contains(zone.get())) {
            throw new Refusal(400, "InvalidParameterValue", "Invalid availability zone: [" + zone.get() + "]");
        }
        Optional<Subnet> subnet = network(params).get("SubnetId").map(catalog::subnet);
        if (subnet.isPresent() && zone.isPresent() && !subnet.get().zone().equals(zone.get())) {
            throw Params.invalid(
                    "availabilityZone",
                    zone.get(),
                    "Subnet '" + subnet.get().id() + "' is in the availability zone "
                            + subnet.get().zone());
        }
        return subnet.or(() -> zone.map(catalog::defaultSubnet));
    }

    private Subnet anySubnet(InstanceType type, boolean spot) {
        return catalog.defaultSubnet(type.zones().stream()
                .filter(zone -> !Admission.isFull(settings, zone, spot))
                .findFirst()
                .orElse(type.zones().get(0)));
    }

    /** Where the subnet and groups are given: in the interface if there is one, and then nowhere else. */
    private static Params network(Params params) {
        List<Params> interfaces = params.members("NetworkInterface");
        if (interfaces.isEmpty()) {
            return params;
        }
        if (params.get("SubnetId").isPresent()
                || !params.list("SecurityGroupId").isEmpty()) {
            throw new Refusal(
                    400,
                    "InvalidParameterCombination",
                    "Network interfaces and an instance-level subnet ID or security groups may not be specified on the same request");
        }
        if (interfaces.size() > 1 || !interfaces.get(0).require("DeviceIndex").equals("0")) {
            throw new Refusal(
                    400, "InvalidParameterValue", "The simulator takes one network interface, with device index 0");
        }
        return interfaces.get(0);
    }

    private static InstanceType type(String name, Image image) {
        InstanceType type = InstanceType.named(name)
                .orElseThrow(() ->
                        new Refusal(400, "InvalidParameterValue", "Invalid value '" + name + "' for InstanceType."));
        if (!type.architecture().equals(image.architecture())) {
            throw new Refusal(
                    400,
                    "InvalidParameterValue",
                    "The architecture '" + type.architecture()
                            + "' of the specified instance type does not match the architecture '"
                            + image.architecture() + "' of the specified AMI.");
        }
        return type;
    }

    List<Group> groups(Params network, Subnet subnet) {
        List<Group> groups =
                network.list("SecurityGroupId").stream().map(catalog::group).toList();
        if (groups.size() > MAX_GROUPS) {
            throw new Refusal(
                    400,
                    "SecurityGroupsPerInterfaceLimitExceeded",
                    "The maximum number of security groups per interface has been reached.");
        }
        for (Group group : groups) {
            if (!group.vpc().equals(subnet.vpc())) {
                throw new Refusal(
                        400,
                        "InvalidParameter",
                        "Security group " + group.id() + " and subnet " + subnet.id()
                                + " belong to different networks.");
            }
        }
        return groups.isEmpty() ? List.of(catalog.defaultGroup(subnet.vpc())) : groups;
    }

    /** A mapping changes the image's disk of the same device, or adds one. */
    private static List<Disk> disks(Params params, Image image) {
        Map<String, Disk> disks = new LinkedHashMap<>();
        image.disks().forEach(disk -> disks.put(disk.device(), disk));
        Set<String> mapped = new HashSet<>();
        for (Params mapping : params.members("BlockDeviceMapping")) {
            String device = mapping.require("DeviceName");
            if (!mapped.add(device)) {
                throw new Refusal(
                        400,
                        "InvalidBlockDeviceMapping",
                        "The device '" + device + "' is used in more than one block-device mapping");
            }
            disks.put(device, disk(mapping, disks.getOrDefault(device, new Disk(device, 0, "gp2", false, null))));
        }
        return List.copyOf(disks.values());
    }

    private static Disk disk(Params mapping, Disk base) {
        int size = mapping.number("Ebs.VolumeSize").orElse(base.sizeGb());
        String type = mapping.get("Ebs.VolumeType").orElse(base.type());
        if (size == 0) {
            throw new Refusal(400, "MissingParameter", "The request must contain the parameter size or snapshotId");
        }
        if (size < base.sizeGb()) {
            throw new Refusal(
                    400,
                    "InvalidBlockDeviceMapping",
                    "Volume of size " + size + "GB is smaller than snapshot '" + base.snapshotId()
                            + "', expect size >= " + base.sizeGb() + "GB");
        }
        return disk(
                mapping,
                "Ebs.",
                new Disk(
                        base.device(),
                        size,
                        type,
                        mapping.flag("Ebs.DeleteOnTermination").orElse(base.deleteOnTermination()),
                        base.snapshotId()));
    }

    /** Checks the disk's type, and encrypts it as the parameters with this prefix ask. */
    static Disk disk(Params params, String prefix, Disk plain) {
        String type = plain.type();
        if (!AwsSettings.VOLUME_TYPES.contains(type)) {
            throw new Refusal(400, "UnknownVolumeType", "Unsupported volume type '" + type + "' for volume creation.");
        }
        if (type.startsWith("io") && params.number(prefix + "Iops").isEmpty()) {
            throw new Refusal(
                    400,
                    "InvalidParameterCombination",
                    "The parameter iops must be specified for " + type + " volumes.");
        }
        boolean encrypted = params.flag(prefix + "Encrypted").orElse(false);
        if (!encrypted && params.get(prefix + "KmsKeyId").isPresent()) {
            throw new Refusal(
                    400,
                    "InvalidParameterDependency",
                    "The parameter [KmsKeyId] requires the parameter Encrypted to be set.");
        }
        return new Disk(
                plain.device(),
                plain.sizeGb(),
                type,
                plain.deleteOnTermination(),
                plain.snapshotId(),
                encrypted ? params.get(prefix + "KmsKeyId").orElse(Disk.DEFAULT_KEY) : null);
    }

    private static @Nullable String keyName(Params params) {
        String name = params.get("KeyName").orElse(null);
        if (name != null && !name.equals(KEY_PAIR)) {
            throw new Refusal(400, "InvalidKeyPair.NotFound", "The key pair '" + name + "' does not exist");
        }
        return name;
    }

    private static @Nullable String instanceProfile(Params params) {
        Optional<String> name = params.get("IamInstanceProfile.Name");
        Optional<String> arn = params.get("IamInstanceProfile.Arn");
        if (name.isPresent() && !name.get().equals(PROFILE)) {
            throw Params.invalid("iamInstanceProfile.name", name.get(), "Invalid IAM Instance Profile name");
        }
        if (arn.isPresent() && !arn.get().equals(PROFILE_ARN)) {
            throw Params.invalid("iamInstanceProfile.arn", arn.get(), "Invalid IAM Instance Profile ARN");
        }
        return name.isPresent() || arn.isPresent() ? PROFILE_ARN : null;
    }

    private static @Nullable String userData(Params params) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(params.get("UserData").orElse(""));
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "InvalidUserData.Malformed", "Invalid BASE64 encoding of user data.");
        }
        if (bytes.length > MAX_USER_DATA) {
            throw new Refusal(400, "InvalidParameterValue", "User data is limited to " + MAX_USER_DATA + " bytes");
        }
        return bytes.length == 0 ? null : Guest.userData(bytes);
    }
}
