package io.muster.clouds.aws;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.event.Traits;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.Placement;
import io.muster.core.text.Texts;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.Image;
import software.amazon.awssdk.services.ec2.model.InstanceBlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterface;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;
import software.amazon.awssdk.services.ec2.model.InstanceTypeInfo;
import software.amazon.awssdk.services.ec2.model.OperatorResponse;
import software.amazon.awssdk.services.ec2.model.Volume;

/** Takes instances over and hands them back, by their tags. A client token cannot change, and stays what it was. */
record Ec2Adoption(Api api, Catalog catalog, Instances instances, Volumes volumes, Tagging tagging, Listed listed)
        implements Adoption {
    private static final String SCALING_GROUP = "aws:autoscaling:groupName";

    /** What shared reads have shown, each by its id. */
    record Listed(Map<String, Ec2Instance> instances, Map<String, Volume> volumes) {
        static final Listed NONE = new Listed(Map.of(), Map.of());
    }

    @Override
    public Adoption afterReading(List<String> ids) {
        Map<String, Ec2Instance> found = instances.byIds(Operation.OBSERVE, ids);
        return new Ec2Adoption(
                api,
                catalog,
                instances,
                volumes,
                tagging,
                new Listed(found, volumes.attachedTo(Operation.OBSERVE, List.copyOf(found.keySet()))));
    }

    /** Those that AWS manages are left out, so that what an import prints can be applied. */
    @Override
    public List<Candidate> all() {
        return instances.living().stream()
                .filter(instance -> whyNotAdoptable(instance).isEmpty())
                .map(Ec2Adoption::candidate)
                .toList();
    }

    @Override
    public Optional<Found> inspect(String id) {
        return Optional.ofNullable(listed.instances().get(id))
                .or(() -> instances.byId(Operation.CREATE, id))
                .filter(instance -> !instance.isEnding())
                .map(this::found);
    }

    /** The first interface is marked too, so that a policy which goes by the mark lets its security groups be set. */
    @Override
    public void mark(Job job) {
        Ec2Instance instance = Optional.ofNullable(listed.instances().get(requireNonNull(job.instanceId())))
                .filter(found -> found.isStillOf(job))
                .orElseGet(() -> instances.required(job));
        tagging.put(
                Stream.concat(
                                Stream.of(instance.id()),
                                instance.primaryInterface().stream().map(InstanceNetworkInterface::networkInterfaceId))
                        .toList(),
                Tags.of(job, Map.of()));
    }

    @Override
    public boolean unmark(Job job) {
        Optional<Ec2Instance> found = instances
                .byId(Operation.CONFIGURE, requireNonNull(job.instanceId()))
                .filter(instance -> instance.state() != InstanceStateName.TERMINATED);
        found.ifPresent(instance ->
                tagging.drop(markedParts(instance, job), List.of(Tags.INSTALLATION, Tags.TOKEN, Tags.ADOPTED)));
        return found.isPresent();
    }

    /** An adopted stray's volumes still have its former token. That is the job's to take off only if the job did mark the instance. */
    private List<String> markedParts(Ec2Instance instance, Job job) {
        Map<String, String> tokens = tagging.values(Operation.CONFIGURE, instance.attachedIds(), Tags.TOKEN);
        return tokens.containsValue(job.token())
                ? tokens.keySet().stream()
                        .filter(part -> Ids.tokens(job).contains(tokens.get(part)))
                        .toList()
                : List.of();
    }

    private static Candidate candidate(Ec2Instance instance) {
        return new Candidate(
                instance.id(),
                instance.tag(Tags.NAME).orElse(null),
                instance.summary().state(),
                instance.tag(Tags.INSTALLATION).orElse(null),
                instance.token());
    }

    private Found found(Ec2Instance instance) {
        whyNotAdoptable(instance).ifPresent(why -> {
            throw Adoption.refusal(instance.id(), why);
        });
        var described = instance.described();
        String size = described.instanceTypeAsString();
        InstanceTypeInfo type = catalog.type(size);
        Optional<Image> image = Optional.ofNullable(described.imageId()).flatMap(catalog.images()::withId);
        Map<String, Volume> attached = listed.instances().containsKey(instance.id())
                ? listed.volumes()
                : volumes.attachedTo(Operation.CREATE, List.of(instance.id()));
        Launch launch = new Launch(
                api.identity(),
                new Placement(size, instance.summary().zone(), described.subnetId()),
                // An image that was gone before the adoption is not worth a warning.
                image.map(Image::imageId).orElse(null),
                Ids.ofAdopted(instance.token()),
                Demand.toRun(size, type.vCpuInfo().defaultVCpus(), instance.isSpot()),
                true);
        Traits traits = new Traits(
                names(described.imageId(), image.map(Image::name).orElse(null)),
                List.of(size),
                new Hardware(
                        type.vCpuInfo().defaultVCpus(),
                        Math.toIntExact(type.memoryInfo().sizeInMiB())),
                subnetNames(described.subnetId()),
                instance
                        .primaryInterface()
                        .map(InstanceNetworkInterface::groups)
                        .orElse(described.securityGroups())
                        .stream()
                        .map(group -> names(group.groupId(), group.groupName()))
                        .toList(),
                described.keyName(),
                hasPublicAddress(instance),
                instance.mappings().stream()
                        .map(mapping -> disk(mapping, described.rootDeviceName(), attached))
                        .toList());
        return new Found(candidate(instance), instance.summary(), launch, traits);
    }

    private static Optional<String> whyNotAdoptable(Ec2Instance instance) {
        OperatorResponse operator = instance.described().operator();
        if (operator != null && Boolean.TRUE.equals(operator.managed())) {
            return Optional.of("one of AWS's own services manages it");
        }
        return instance.tag(SCALING_GROUP)
                .map(group -> "it is in Auto Scaling group " + Texts.quoted(group)
                        + ", which would replace it after a stop or a destroy");
    }

    /** An instance that does not run has given its public address back, so it is not known whether it gets one. */
    private static @Nullable Boolean hasPublicAddress(Ec2Instance instance) {
        if (instance.summary().publicAddress() != null) {
            return true;
        }
        return instance.state() == InstanceStateName.RUNNING ? Boolean.FALSE : null;
    }

    private List<String> subnetNames(@Nullable String id) {
        return names(
                id,
                Stream.ofNullable(id)
                        .flatMap(each -> catalog.subnetsCalled(each).stream())
                        .flatMap(subnet -> Tags.value(subnet.tags(), Tags.NAME).stream())
                        .findFirst()
                        .orElse(null));
    }

    private static Traits.Disk disk(
            InstanceBlockDeviceMapping mapping, @Nullable String root, Map<String, Volume> attached) {
        String id = mapping.ebs().volumeId();
        return new Traits.Disk(
                id,
                Optional.ofNullable(attached.get(id)).map(Volume::size).orElse(null),
                Devices.same(mapping.deviceName(), root),
                Boolean.TRUE.equals(mapping.ebs().deleteOnTermination()));
    }

    /** The id comes first, since a name may mean something else too. */
    private static List<String> names(@Nullable String id, @Nullable String name) {
        return Stream.concat(Stream.ofNullable(id), Stream.ofNullable(name)).toList();
    }
}
