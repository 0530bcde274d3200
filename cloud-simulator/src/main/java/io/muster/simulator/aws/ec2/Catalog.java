package io.muster.simulator.aws.ec2;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.store.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The images, subnets and security groups that a launch can name. */
public final class Catalog {
    static final String DEFAULT_VPC = Ids.fixed("vpc", "default");
    static final String BASE_IMAGE = Ids.fixed("ami", "base");
    static final int MOST_ADDRESSES = 65_531;

    private static final String OWN_VPC = Ids.fixed("vpc", "own");
    private static final List<Disk> PLAIN_DISKS = List.of(disk("/dev/xvda", 8, "gp3", true));
    private static final int MOST_SUBNETS = 256;

    /** Its first disk is the root. */
    record Image(
            String id,
            String name,
            String owner,
            String architecture,
            Instant created,
            List<Disk> disks,
            @Nullable String state) {
        String shownState() {
            return state == null || isDeprecated() ? "available" : state;
        }

        boolean isDeprecated() {
            return "deprecated".equals(state);
        }
    }

    /** It can use so many {@code addresses} of the /16 that all subnets share. Release 0.1.0 stored a prefix for each. */
    @JsonIgnoreProperties("prefix")
    record Subnet(String id, String name, String vpc, String zone, int addresses, boolean ipv6Only) {
        boolean isDefault() {
            return vpc.equals(DEFAULT_VPC);
        }
    }

    record Group(String id, String name, String vpc) {}

    final Table<Image> images;
    final Table<Subnet> subnets;
    final Table<Group> groups;

    private final Site site;

    public Catalog(Site site) {
        this.site = site;
        images = site.store().table("images", Image.class);
        subnets = site.store().table("subnets", Subnet.class);
        groups = site.store().table("groups", Group.class);
    }

    public void seed(Instant now) {
        addImage(BASE_IMAGE, "base", AwsSettings.ACCOUNT, InstanceType.X86, PLAIN_DISKS, now);
        addImage(Ids.fixed("ami", "base-arm"), "base-arm", AwsSettings.ACCOUNT, InstanceType.ARM, PLAIN_DISKS, now);
        addImage(
                Ids.fixed("ami", "keepsake"),
                "keepsake",
                AwsSettings.ACCOUNT,
                InstanceType.X86,
                List.of(disk("/dev/sda1", 10, "gp2", false), disk("/dev/sdf", 20, "gp2", false)),
                now);
        for (String zone : AwsSettings.ZONES) {
            addSubnet(Ids.fixed("subnet", "default " + zone), "default", DEFAULT_VPC, zone, MOST_ADDRESSES);
            addSubnet(Ids.fixed("subnet", "private " + zone), "private", OWN_VPC, zone, MOST_ADDRESSES);
        }
        for (String vpc : List.of(DEFAULT_VPC, OWN_VPC)) {
            for (String name : List.of("default", "web")) {
                Group group = new Group(Ids.fixed("sg", vpc + name), name, vpc);
                groups.put(group.id(), group);
            }
        }
    }

    public String addImage(String name, String owner, Instant now) {
        return addImage(Ids.fresh(site, "ami"), name, owner, InstanceType.X86, PLAIN_DISKS, now);
    }

    public String deregisterImage(String id) {
        images.remove(image(id).id());
        return id;
    }

    public String addSubnet(String name, String zone, int addresses) {
        if (!AwsSettings.ZONES.contains(zone)
                || addresses < 0
                || addresses > MOST_ADDRESSES
                || subnets.size() == MOST_SUBNETS) {
            throw new Refusal(
                    400,
                    "There can be " + MOST_SUBNETS + " subnets, each in one of " + AwsSettings.ZONES
                            + " and with up to " + MOST_ADDRESSES + " addresses");
        }
        return addSubnet(Ids.fresh(site, "subnet"), name, OWN_VPC, zone, addresses);
    }

    public String setImageState(String id, String state) {
        Image old = image(id);
        return images.put(
                        id,
                        new Image(id, old.name(), old.owner(), old.architecture(), old.created(), old.disks(), state))
                .id();
    }

    public String addIpv6Subnet(String name, String zone) {
        Subnet plain = subnet(addSubnet(name, zone, MOST_ADDRESSES));
        return subnets.put(plain.id(), new Subnet(plain.id(), name, plain.vpc(), zone, plain.addresses(), true))
                .id();
    }

    Image image(String id) {
        if (!id.matches("ami-[0-9a-f]{8,17}")) {
            throw new Refusal(400, "InvalidAMIID.Malformed", "Invalid id: \"" + id + "\" (expecting \"ami-...\")");
        }
        return images.find(id)
                .orElseThrow(
                        () -> new Refusal(400, "InvalidAMIID.NotFound", "The image id '[" + id + "]' does not exist"));
    }

    Subnet subnet(String id) {
        return subnets.find(id)
                .orElseThrow(() ->
                        new Refusal(400, "InvalidSubnetID.NotFound", "The subnet ID '" + id + "' does not exist"));
    }

    Subnet defaultSubnet(String zone) {
        return subnet(Ids.fixed("subnet", "default " + zone));
    }

    Group group(String id) {
        return groups.find(id)
                .orElseThrow(() ->
                        new Refusal(400, "InvalidGroup.NotFound", "The security group '" + id + "' does not exist"));
    }

    Group defaultGroup(String vpc) {
        return group(Ids.fixed("sg", vpc + "default"));
    }

    private String addImage(String id, String name, String owner, String architecture, List<Disk> disks, Instant now) {
        // A stepped clock may stand still, and the later image must be the newer all the same.
        Instant created =
                now.truncatedTo(ChronoUnit.SECONDS).plusSeconds(site.counters().increment("images"));
        return images.put(id, new Image(id, name, owner, architecture, created, disks, null))
                .id();
    }

    private String addSubnet(String id, String name, String vpc, String zone, int addresses) {
        return subnets.put(id, new Subnet(id, name, vpc, zone, addresses, false))
                .id();
    }

    private static Disk disk(String device, int sizeGb, String type, boolean deleteOnTermination) {
        return new Disk(device, sizeGb, type, deleteOnTermination, Ids.fixed("snap", device));
    }
}
