package io.muster.simulator.aws.ec2;

import static java.util.stream.Collectors.toSet;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.ec2.Catalog.Group;
import io.muster.simulator.aws.ec2.Catalog.Image;
import io.muster.simulator.aws.ec2.Catalog.Subnet;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Filter;
import io.muster.simulator.aws.query.Pages;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The describes of what a launch can name. */
public record CatalogApi(Settings settings, Catalog catalog, Attachments attachments) {
    public List<Action> actions() {
        return List.of(
                Action.describe(
                        "Images",
                        input -> images(input.params()),
                        "ImageId.N",
                        "Owner.N",
                        "IncludeDeprecated",
                        "IncludeDisabled"),
                Action.describe("Subnets", input -> subnets(input.params()), "SubnetId.N"),
                Action.describe("SecurityGroups", input -> groups(input.params()), "GroupId.N"),
                new Action(Service.EC2, "DescribeAvailabilityZones", Set.of(), input -> zones()),
                new Action(
                        Service.EC2,
                        "DescribeKeyPairs",
                        Set.of("Filter.N.Name", "Filter.N.Value.N"),
                        input -> keyPairs(input.params())));
    }

    private static Xml zones() {
        return new Xml()
                .items(
                        "availabilityZoneInfo",
                        AwsSettings.ZONES.stream()
                                .map(zone -> new Xml()
                                        .add("zoneName", zone)
                                        .add("zoneState", "available")
                                        .add("regionName", AwsSettings.REGION)));
    }

    private static Xml keyPairs(Params params) {
        Predicate<String> shown = Filter.<String>all(params, Map.of("key-name", name -> name), name -> Map.of());
        return new Xml()
                .items(
                        "keySet",
                        Stream.of(OrderReader.KEY_PAIR).filter(shown).map(name -> new Xml().add("keyName", name)));
    }

    private Xml images(Params params) {
        List<String> owners = params.list("Owner").stream()
                .map(owner -> owner.equals("self") ? AwsSettings.ACCOUNT : owner)
                .toList();
        Predicate<Image> shown = Filter.<Image>all(
                        params,
                        Map.of(
                                "image-id",
                                Image::id,
                                "name",
                                Image::name,
                                "architecture",
                                Image::architecture,
                                "state",
                                Image::shownState),
                        image -> Map.of())
                .and(among(params.list("ImageId"), catalog::image))
                .and(image -> !image.isDeprecated()
                        || image.owner().equals(AwsSettings.ACCOUNT)
                        || params.flag("IncludeDeprecated").orElse(false))
                .and(image -> !image.shownState().equals("disabled")
                        || params.flag("IncludeDisabled").orElse(false))
                .and(image -> owners.isEmpty() || owners.contains(image.owner()));
        return new Pages<>(settings, catalog.images, Image::id).page(params, "imagesSet", shown, CatalogApi::view);
    }

    private Xml subnets(Params params) {
        Predicate<Subnet> shown = Filter.<Subnet>all(
                        params,
                        Map.of(
                                "subnet-id",
                                Subnet::id,
                                "vpc-id",
                                Subnet::vpc,
                                "availability-zone",
                                Subnet::zone,
                                "default-for-az",
                                subnet -> String.valueOf(subnet.isDefault())),
                        CatalogApi::tags)
                .and(among(params.list("SubnetId"), catalog::subnet));
        return new Pages<>(settings, catalog.subnets, Subnet::id).page(params, "subnetSet", shown, this::view);
    }

    private Xml groups(Params params) {
        Predicate<Group> shown = Filter.<Group>all(
                        params,
                        Map.of("group-id", Group::id, "group-name", Group::name, "vpc-id", Group::vpc),
                        group -> Map.of())
                .and(among(params.list("GroupId"), catalog::group));
        return new Pages<>(settings, catalog.groups, Group::id)
                .page(
                        params,
                        "securityGroupInfo",
                        shown,
                        group -> new Xml()
                                .add("ownerId", AwsSettings.ACCOUNT)
                                .add("groupId", group.id())
                                .add("groupName", group.name())
                                .add("vpcId", group.vpc()));
    }

    /** Unlike a filter, a list of ids fails the whole call if one of them is unknown. */
    static <T> Predicate<T> among(List<String> ids, Function<String, T> get) {
        Set<T> named = ids.stream().map(get).collect(toSet());
        return row -> named.isEmpty() || named.contains(row);
    }

    private static Xml view(Image image) {
        return new Xml()
                .add("imageId", image.id())
                .add("name", image.name())
                .add("imageState", image.shownState())
                .add("imageOwnerId", image.owner())
                .add("isPublic", !image.owner().equals(AwsSettings.ACCOUNT))
                .time("creationDate", image.created())
                .add("architecture", image.architecture())
                .add("virtualizationType", "hvm")
                .add("enaSupport", true)
                .add("rootDeviceType", "ebs")
                .add("rootDeviceName", image.disks().get(0).device())
                .items(
                        "blockDeviceMapping",
                        image.disks().stream()
                                .map(disk -> new Xml()
                                        .add("deviceName", disk.device())
                                        .add(
                                                "ebs",
                                                new Xml()
                                                        .add("snapshotId", disk.snapshotId())
                                                        .add("volumeSize", disk.sizeGb())
                                                        .add("volumeType", disk.type())
                                                        .add("deleteOnTermination", disk.deleteOnTermination()))));
    }

    private Xml view(Subnet subnet) {
        return new Xml()
                .add("subnetId", subnet.id())
                .add("state", "available")
                .add("vpcId", subnet.vpc())
                .add("cidrBlock", Attachments.PRIVATE_PREFIX + ".0.0/16")
                .add("availableIpAddressCount", attachments.freeAddresses(subnet))
                .add("availabilityZone", subnet.zone())
                .add("defaultForAz", subnet.isDefault())
                .add("mapPublicIpOnLaunch", subnet.isDefault())
                .tags(tags(subnet));
    }

    private static Map<String, String> tags(Subnet subnet) {
        return subnet.isDefault() ? Map.of() : Map.of("Name", subnet.name());
    }
}
