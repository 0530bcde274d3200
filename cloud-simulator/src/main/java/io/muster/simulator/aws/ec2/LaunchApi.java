package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.control.AwsSettings.Death;
import io.muster.simulator.aws.ec2.Instance.Change;
import io.muster.simulator.aws.ec2.Instance.ClientToken;
import io.muster.simulator.aws.ec2.Instance.Reason;
import io.muster.simulator.aws.ec2.Instance.Step;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code RunInstances}: replays, quotas, capacity, and the fate of a launch whose volumes do not fit. */
public final class LaunchApi {
    /** The code disagrees with the message, as in AWS's own example. */
    private static final Reason VOLUME_LIMIT =
            new Reason(Reason.INTERNAL_ERROR, "Client.VolumeLimitExceeded: Volume limit exceeded");

    private static final String BAD_KEY =
            "Client.InvalidKMSKey.InvalidState: The KMS key provided is in an incorrect state";
    private static final Set<String> TAGGABLE = Set.of("instance", "volume", "network-interface");
    private static final Set<String> PARAMETERS = Set.of("""
            MinCount MaxCount ImageId InstanceType ClientToken SubnetId SecurityGroupId.N KeyName UserData
            Placement.AvailabilityZone IamInstanceProfile.Name IamInstanceProfile.Arn InstanceMarketOptions.MarketType
            InstanceMarketOptions.SpotOptions.SpotInstanceType InstanceMarketOptions.SpotOptions.InstanceInterruptionBehavior
            BlockDeviceMapping.N.DeviceName BlockDeviceMapping.N.Ebs.VolumeSize BlockDeviceMapping.N.Ebs.VolumeType
            BlockDeviceMapping.N.Ebs.Iops BlockDeviceMapping.N.Ebs.DeleteOnTermination BlockDeviceMapping.N.Ebs.Encrypted
            BlockDeviceMapping.N.Ebs.KmsKeyId MetadataOptions.HttpTokens MetadataOptions.HttpPutResponseHopLimit
            NetworkInterface.N.DeviceIndex NetworkInterface.N.SubnetId NetworkInterface.N.SecurityGroupId.N
            NetworkInterface.N.AssociatePublicIpAddress NetworkInterface.N.DeleteOnTermination
            TagSpecification.N.ResourceType TagSpecification.N.Tag.N.Key TagSpecification.N.Tag.N.Value
            """.split("\\s+"));

    private final Site site;
    private final Catalog catalog;
    private final Instances instances;
    private final Attachments attachments;
    private final OrderReader orders;

    public LaunchApi(Site site, Catalog catalog, Instances instances, Attachments attachments) {
        this.site = site;
        this.catalog = catalog;
        this.instances = instances;
        this.attachments = attachments;
        orders = new OrderReader(site.settings(), catalog);
    }

    public Action action() {
        return new Action(
                Service.EC2,
                "RunInstances",
                PARAMETERS,
                input -> new InstanceViews(site.settings(), attachments).reservation(run(input)));
    }

    /** Launches somebody else's instance, whatever the quota. */
    public String addForeign(Map<String, String> tags, int dataVolumeGb, Instant now) {
        Catalog.Image image = catalog.image(Catalog.BASE_IMAGE);
        Catalog.Subnet subnet = catalog.defaultSubnet(AwsSettings.ZONES.get(0));
        List<Disk> disks = new ArrayList<>(image.disks());
        if (dataVolumeGb > 0) {
            disks.add(new Disk("/dev/sdf", dataVolumeGb, "gp3", false, null));
        }
        Order order = new Order(
                image,
                InstanceType.ALL.get(0),
                subnet,
                List.of(catalog.defaultGroup(subnet.vpc())),
                false,
                true,
                disks,
                null,
                null,
                null,
                false);
        Instance instance = add(order, null, Map.copyOf(tags), now, now, List.of(new Change(now, Step.RUN, null)));
        attachments.addVolumes(instance, Map.of());
        attachments.addNic(instance, Map.of());
        return instance.id();
    }

    private Instance run(Action.Input input) {
        Params params = input.params();
        if (!params.require("MinCount").equals("1")
                || !params.require("MaxCount").equals("1")) {
            throw new Refusal(400, "InvalidParameterValue", "The simulator launches one instance a call");
        }
        Optional<ClientToken> token = clientToken(params);
        return token.flatMap(this::replayed).orElseGet(() -> launch(input, token.orElse(null)));
    }

    private Optional<ClientToken> clientToken(Params params) {
        return params.get("ClientToken").map(value -> {
            if (!value.matches("\\p{ASCII}{1,64}")) {
                throw Params.invalid("clientToken", value, "Length exceeds maximum of 64.");
            }
            return new ClientToken(
                    value,
                    orders.namedSubnet(params).map(Catalog.Subnet::zone).orElse(AwsSettings.REGION),
                    params.fingerprint());
        });
    }

    private Optional<Instance> replayed(ClientToken token) {
        Optional<Instance> earlier =
                instances.byClientToken.get(token.key()).stream().findFirst();
        if (earlier.isPresent() && !token.equals(earlier.get().clientToken())) {
            throw new Refusal(
                    400,
                    "IdempotentParameterMismatch",
                    "Arguments on this idempotent request are inconsistent with arguments used in previous request(s).");
        }
        if (earlier.isPresent() && earlier.get().state().equals(Instance.TERMINATED)) {
            throw new Refusal(
                    400,
                    "IdempotentInstanceTerminated",
                    "The client token you have provided is associated with a terminated instance. Please use a different client token.");
        }
        return earlier;
    }

    private Instance launch(Action.Input input, @Nullable ClientToken token) {
        Order order = orders.read(input.params());
        Map<String, Map<String, String>> tags = TagsApi.specified(input.params(), TAGGABLE);
        checkPolicy(input, order);
        admit(order);
        Death death = attachments.overQuota(order.disks()).map(this::nextDeath).orElse(null);
        Instant now = input.now();
        Instant visible = now.plus(site.settings().get(AwsSettings.VISIBILITY_LAG));
        List<Change> future = death == null
                ? build(now, hasUnknownKey(order) ? BAD_KEY : input.buildFailure())
                : doom(death, visible);
        Instance instance = add(order, token, tags.getOrDefault("instance", Map.of()), now, visible, future);
        if (death == null) {
            attachments.addVolumes(instance, tags.getOrDefault("volume", Map.of()));
        }
        if (death != Death.UNSEEN) {
            attachments.addNic(instance, tags.getOrDefault("network-interface", Map.of()));
        }
        return instance;
    }

    private void checkPolicy(Action.Input input, Order order) {
        List<String> required = site.settings().get(AwsSettings.REQUIRED);
        if (required.contains(AwsSettings.IMDSV2)
                && !input.params().get("MetadataOptions.HttpTokens").equals(Optional.of("required"))) {
            throw denied(input, "RunInstances", "instance");
        } else if (required.contains(AwsSettings.ENCRYPTION)
                && order.disks().stream().anyMatch(disk -> disk.kmsKey() == null)) {
            throw denied(input, "RunInstances", "volume");
        }
    }

    static Refusal denied(Action.Input input, String action, String resource) {
        return new Refusal(
                403,
                "UnauthorizedOperation",
                "You are not authorized to perform this operation. User: %s is not authorized to perform: ec2:%s on resource: arn:aws:ec2:%s:%s:%s/* with an explicit deny in a service control policy."
                        .formatted(input.caller(), action, AwsSettings.REGION, AwsSettings.ACCOUNT, resource));
    }

    /** EC2 checks a key only after it has accepted the launch. */
    private static boolean hasUnknownKey(Order order) {
        return order.disks().stream()
                .flatMap(disk -> Stream.ofNullable(disk.kmsKey()))
                .anyMatch(key -> !List.of(Disk.DEFAULT_KEY, AwsSettings.KMS_KEY).contains(key));
    }

    private void admit(Order order) {
        new Admission(site.settings(), instances).check(order);
        if (attachments.freeAddresses(order.subnet()) == 0) {
            throw new Refusal(
                    400,
                    "InsufficientFreeAddressesInSubnet",
                    "There are not enough free addresses in subnet '"
                            + order.subnet().id() + "' to satisfy the requested number of instances.");
        }
    }

    private Death nextDeath(String volumeType) {
        List<Death> deaths = site.settings().get(AwsSettings.DEATHS);
        Death death = deaths.get((int) ((site.counters().increment("deaths") - 1) % deaths.size()));
        if (death == Death.REFUSED) {
            throw attachments.storageLimit(volumeType);
        }
        return death;
    }

    private List<Change> build(Instant now, @Nullable String failure) {
        Instant end = now.plus(site.settings().get(AwsSettings.BUILD_TIME));
        return List.of(
                failure == null
                        ? new Change(end, Step.RUN, null)
                        : new Change(end, Step.SHUT_DOWN, Reason.of(failure)));
    }

    private List<Change> doom(Death death, Instant visible) {
        Duration buildTime = site.settings().get(AwsSettings.BUILD_TIME);
        Instant built = visible.plus(buildTime);
        return switch (death) {
            case UNSEEN, REFUSED -> List.of(new Change(visible, Step.TERMINATE, VOLUME_LIMIT));
            case PENDING -> List.of(new Change(built, Step.SHUT_DOWN, VOLUME_LIMIT));
            case RUNNING ->
                List.of(
                        new Change(built, Step.RUN, null),
                        new Change(built.plus(buildTime), Step.SHUT_DOWN, VOLUME_LIMIT));
        };
    }

    private Instance add(
            Order order,
            @Nullable ClientToken token,
            Map<String, String> tags,
            Instant now,
            Instant visible,
            List<Change> future) {
        site.counters().increment("instances");
        return instances.save(new Instance(
                Ids.fresh(site, "i"), order, token, now, visible, tags, false, Instance.PENDING, null, future, 0));
    }
}
