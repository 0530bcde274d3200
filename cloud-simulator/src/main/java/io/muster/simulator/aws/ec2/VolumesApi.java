package io.muster.simulator.aws.ec2;

import static java.util.Objects.requireNonNullElse;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.query.Action;
import io.muster.simulator.aws.query.Filter;
import io.muster.simulator.aws.query.Pages;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.aws.query.Service;
import io.muster.simulator.aws.query.Xml;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.store.Index;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Making, describing, attaching and deleting volumes. */
public final class VolumesApi {
    private static final Set<String> CREATE_PARAMETERS = Set.of("""
            AvailabilityZone Size VolumeType Iops Encrypted KmsKeyId ClientToken
            TagSpecification.N.ResourceType TagSpecification.N.Tag.N.Key TagSpecification.N.Tag.N.Value
            """.split("\\s+"));

    private final Site site;
    private final Instances instances;
    private final Attachments attachments;
    private final Index<String, Volume> byClientToken;

    public VolumesApi(Site site, Instances instances, Attachments attachments) {
        this.site = site;
        this.instances = instances;
        this.attachments = attachments;
        byClientToken = attachments.volumes.index(
                volume -> Stream.ofNullable(volume.clientToken()).map(Instance.ClientToken::key));
    }

    public List<Action> actions() {
        return List.of(
                Action.describe("Volumes", input -> describe(input.params())),
                new Action(Service.EC2, "CreateVolume", CREATE_PARAMETERS, this::create),
                new Action(Service.EC2, "AttachVolume", Set.of("VolumeId", "InstanceId", "Device"), this::attach),
                new Action(Service.EC2, "DeleteVolume", Set.of("VolumeId"), this::delete));
    }

    private Xml describe(Params params) {
        Predicate<Volume> shown = Filter.<Volume>all(
                params,
                Map.of(
                        "volume-id",
                        Volume::id,
                        "status",
                        Volume::state,
                        "attachment.instance-id",
                        volume -> requireNonNullElse(volume.instanceId(), "")),
                Volume::tags);
        return new Pages<>(site.settings(), attachments.volumes, Volume::id)
                .page(params, "volumeSet", shown, this::view);
    }

    private Xml create(Action.Input input) {
        Params params = input.params();
        Optional<Instance.ClientToken> token = params.get("ClientToken")
                .map(value -> new Instance.ClientToken(value, AwsSettings.REGION, params.fingerprint()));
        Optional<Volume> earlier =
                token.flatMap(each -> byClientToken.get(each.key()).stream().findFirst());
        if (earlier.isPresent() && !token.get().equals(earlier.get().clientToken())) {
            throw new Refusal(
                    400, "IdempotentParameterMismatch", "The client token was used before, with other parameters.");
        }
        return view(earlier.orElseGet(() -> add(input, token.orElse(null))));
    }

    private Volume add(Action.Input input, Instance.@Nullable ClientToken token) {
        Params params = input.params();
        String zone = params.require("AvailabilityZone");
        if (!AwsSettings.ZONES.contains(zone)) {
            throw new Refusal(400, "InvalidZone.NotFound", "The zone '" + zone + "' does not exist.");
        }
        int size = params.number("Size")
                .filter(gigabytes -> gigabytes > 0)
                .orElseThrow(() -> new Refusal(
                        400, "MissingParameter", "The request must contain the parameter size or snapshotId"));
        Disk disk = OrderReader.disk(
                params, "", new Disk("", size, params.get("VolumeType").orElse("gp2"), false, null));
        Map<String, String> tags = TagsApi.specified(params, Set.of("volume")).getOrDefault("volume", Map.of());
        if (disk.kmsKey() == null && site.settings().get(AwsSettings.REQUIRED).contains(AwsSettings.ENCRYPTION)) {
            throw LaunchApi.denied(input, "CreateVolume", "volume");
        }
        if (attachments.overQuota(List.of(disk)).isPresent()) {
            throw attachments.storageLimit(disk.type());
        }
        Volume volume =
                new Volume(Ids.fresh(site, "vol"), disk, tags, null, zone, token, change(Volume.Step.CREATE, input));
        attachments.save(volume);
        return volume;
    }

    private Xml attach(Action.Input input) {
        Volume volume = attachments.volume(input.params().require("VolumeId"));
        Instance instance = instances.visible(input.params().require("InstanceId"), input.now());
        String device = input.params().require("Device");
        String zone = instances.zoneOf(volume);
        if (!instance.state().equals(Instance.RUNNING) && !instance.state().equals(Instance.STOPPED)) {
            throw new Refusal(400, "IncorrectState", "Instance '" + instance.id() + "' is not 'running'.");
        }
        if (!zone.equals(instance.order().subnet().zone())) {
            throw new Refusal(
                    400,
                    "InvalidVolume.ZoneMismatch",
                    "The volume '" + volume.id() + "' is not in the same availability zone as instance '"
                            + instance.id() + "'");
        }
        requireAvailable(volume);
        if (!device.matches("/dev/(sd[a-z]|xvd[a-d]?[a-z])")) {
            throw Params.invalid("device", device, device + " is not a valid EBS device name.");
        }
        if (attachments.volumesOf(instance).stream()
                .anyMatch(other -> slot(other.disk().device()).equals(slot(device)))) {
            throw new Refusal(
                    400,
                    "InvalidParameterValue",
                    "Invalid value '" + device + "' for unixDevice. Attachment point " + device + " is already in use");
        }
        Volume attached = volume.with(volume.disk().attachedAs(device, false))
                .heldBy(instance.id(), zone)
                .undergoing(change(Volume.Step.ATTACH, input));
        attachments.save(attached);
        return attachment(attached);
    }

    private Xml delete(Action.Input input) {
        Volume volume = attachments.volume(input.params().require("VolumeId"));
        requireAvailable(volume);
        attachments.save(volume.undergoing(change(Volume.Step.DELETE, input)));
        return new Xml().add("return", true);
    }

    private static void requireAvailable(Volume volume) {
        if (volume.instanceId() != null) {
            throw new Refusal(
                    400, "VolumeInUse", "Volume " + volume.id() + " is currently attached to " + volume.instanceId());
        }
        if (volume.change() != null) {
            throw new Refusal(400, "IncorrectState", volume.id() + " is not 'available'.");
        }
    }

    private static String slot(String device) {
        return device.replace("xvd", "sd").replaceFirst("[0-9]+$", "");
    }

    private Volume.Change change(Volume.Step step, Action.Input input) {
        return new Volume.Change(step, input.now().plus(site.settings().get(AwsSettings.VOLUME_TIME)));
    }

    private Xml view(Volume volume) {
        return new Xml()
                .add("volumeId", volume.id())
                .add("size", volume.disk().sizeGb())
                .add("volumeType", volume.disk().type())
                .add("availabilityZone", instances.zoneOf(volume))
                .add("status", volume.state())
                .add("encrypted", volume.disk().kmsKey() != null)
                .items(
                        "attachmentSet",
                        Stream.of(volume)
                                .filter(any -> volume.instanceId() != null)
                                .map(VolumesApi::attachment))
                .tags(volume.tags());
    }

    private static Xml attachment(Volume volume) {
        return new Xml()
                .add("volumeId", volume.id())
                .add("instanceId", volume.instanceId())
                .add("device", volume.disk().device())
                .add("status", volume.change() == null ? "attached" : "attaching")
                .add("deleteOnTermination", volume.disk().deleteOnTermination());
    }
}
