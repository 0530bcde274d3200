package io.muster.clouds.aws;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.KeptVolumes;
import io.muster.provisioning.cloud.VolumeJob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.InstanceBlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.TagSpecification;
import software.amazon.awssdk.services.ec2.model.Volume;
import software.amazon.awssdk.services.ec2.model.VolumeAttachment;
import software.amazon.awssdk.services.ec2.model.VolumeAttachmentState;
import software.amazon.awssdk.services.ec2.model.VolumeState;

/** Volumes that are made by themselves. EC2 leaves one that was attached after the launch when its instance ends. */
record Ec2KeptVolumes(Api api, Instances instances, Volumes volumes, Tagging tagging) implements KeptVolumes {
    @Override
    public String create(VolumeJob volume) {
        SdkCall call = SdkCall.write(Operation.CREATE, "CreateVolume");
        Map<String, String> tags = new TreeMap<>(Tags.marks(volume));
        tags.put(Tags.NAME, volume.machine() + "/" + volume.name());
        String id = api.send(
                        call,
                        (ec2, signed) -> ec2.createVolume(request -> request.overrideConfiguration(signed)
                                .clientToken(volume.token())
                                .availabilityZone(volume.zone())
                                .size(volume.sizeGb())
                                .volumeType(requireNonNullElse(volume.type(), NewInstance.DEFAULT_VOLUME_TYPE))
                                .tagSpecifications(TagSpecification.builder()
                                        .resourceType(ResourceType.VOLUME)
                                        .tags(Tags.list(tags))
                                        .build())))
                .volumeId();
        if (id == null) {
            throw call.malformed("no volume");
        }
        return id;
    }

    @Override
    public Optional<Disk> find(VolumeJob volume) {
        return read(Operation.OBSERVE, volume)
                .map(found -> new Disk(
                        found.volumeId(),
                        found.size(),
                        condition(found),
                        attachments(found)
                                .flatMap(attachment -> Stream.ofNullable(attachment.instanceId()))
                                .toList(),
                        found.stateAsString()));
    }

    @Override
    public void attach(Job job, VolumeJob volume) {
        Ec2Instance instance = instances.required(job);
        Stream<String> taken = Stream.concat(
                instance.described().blockDeviceMappings().stream().map(InstanceBlockDeviceMapping::deviceName),
                Ids.of(job.launch()).devices().stream());
        String device = Devices.free(taken)
                .findFirst()
                .orElseThrow(() -> CloudException.of(
                        Finding.UNSUPPORTED,
                        Operation.CONFIGURE,
                        "The instance has no device name left for another volume"));
        api.send(
                SdkCall.write(Operation.CONFIGURE, "AttachVolume"),
                (ec2, signed) -> ec2.attachVolume(request -> request.overrideConfiguration(signed)
                        .instanceId(instance.id())
                        .volumeId(requireNonNull(volume.id()))
                        .device(device)));
    }

    @Override
    public void grow(VolumeJob volume) {
        volumes.grow(requireNonNull(volume.id()), volume.sizeGb());
    }

    @Override
    public void delete(VolumeJob volume, Warrant warrant) {
        api.sendUnlessGone(
                SdkCall.write(Operation.DESTROY, "DeleteVolume"),
                "InvalidVolume.NotFound",
                (ec2, signed) -> ec2.deleteVolume(
                        request -> request.overrideConfiguration(signed).volumeId(requireNonNull(volume.id()))));
    }

    @Override
    public void unmark(VolumeJob volume) {
        read(Operation.CONFIGURE, volume)
                .filter(found -> isMarked(found, volume))
                .ifPresent(found -> tagging.drop(
                        List.of(found.volumeId()), Tags.marks(volume).keySet()));
    }

    /** Refuses to end an instance on which somebody has set a kept volume to be deleted with it. */
    void checkNoneGoesWith(Ec2Instance instance, Job job) {
        List<String> doomed = addedVolumesThatGoWith(instance, job);
        Set<String> kept = doomed.isEmpty() ? Set.of() : keptAmong(doomed, job);
        if (!kept.isEmpty()) {
            throw CloudException.of(
                    Finding.IN_THE_WAY,
                    Operation.DESTROY,
                    "Kept volume " + String.join(", ", kept) + " is set to be deleted with instance " + instance.id()
                            + ". Turn its DeleteOnTermination off, or detach it.");
        }
    }

    /** A kept volume is never given one of the launch's devices, so for most instances this is empty. */
    static List<String> addedVolumesThatGoWith(Ec2Instance instance, Job job) {
        List<String> launched = Ids.of(job.launch()).devices();
        return instance.mappings().stream()
                .filter(mapping -> Boolean.TRUE.equals(mapping.ebs().deleteOnTermination()))
                .filter(mapping -> launched.stream().noneMatch(device -> Devices.same(device, mapping.deviceName())))
                .map(mapping -> mapping.ebs().volumeId())
                .toList();
    }

    /** The policy of release 0.1.0 does not allow this read, and a destroy that worked under it must go on working. */
    private Set<String> keptAmong(List<String> ids, Job job) {
        try {
            return tagging.values(Operation.DESTROY, ids, Tags.VOLUME).keySet();
        } catch (CloudException e) {
            if ("UnauthorizedOperation".equals(e.error().code())
                    && job.spec().keptVolumes().isEmpty()) {
                return Set.of();
            }
            throw e;
        }
    }

    private Optional<Volume> read(Operation operation, VolumeJob volume) {
        String id = volume.id();
        Stream<Volume> found = id != null
                ? volumes.describe(operation, Api.filter("volume-id", Catalog.literal(id))).stream()
                        .filter(each -> each.volumeId().equals(id))
                : volumes.describe(operation, Api.filter("tag:" + Tags.VOLUME, volume.token())).stream()
                        .filter(each -> isMarked(each, volume) && !isCopy(each));
        return found.filter(each -> each.state() != VolumeState.DELETED).findFirst();
    }

    /** A restored backup may have our marks too. It is never taken for a kept volume, which is made empty. */
    private static boolean isCopy(Volume volume) {
        return Stream.of(volume.snapshotId(), volume.sourceVolumeId())
                .anyMatch(source -> source != null && !source.isEmpty());
    }

    private static boolean isMarked(Volume found, VolumeJob volume) {
        return found.tags().containsAll(Tags.list(Tags.marks(volume)));
    }

    private static Stream<VolumeAttachment> attachments(Volume volume) {
        return volume.attachments().stream().filter(attachment -> attachment.state() != VolumeAttachmentState.DETACHED);
    }

    private static Condition condition(Volume volume) {
        List<VolumeAttachmentState> states =
                attachments(volume).map(VolumeAttachment::state).distinct().toList();
        return switch (volume.state()) {
            case AVAILABLE -> states.isEmpty() ? Condition.SETTLED : Condition.BUSY;
            case IN_USE -> states.equals(List.of(VolumeAttachmentState.ATTACHED)) ? Condition.SETTLED : Condition.BUSY;
            case CREATING, DELETING, DELETED, UNKNOWN_TO_SDK_VERSION -> Condition.BUSY;
            case ERROR -> Condition.BROKEN;
        };
    }
}
