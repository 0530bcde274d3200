package io.muster.clouds.aws;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.spec.Build;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.BlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.HttpTokensState;
import software.amazon.awssdk.services.ec2.model.InstanceInterruptionBehavior;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterfaceSpecification;
import software.amazon.awssdk.services.ec2.model.MarketType;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;
import software.amazon.awssdk.services.ec2.model.SpotInstanceType;
import software.amazon.awssdk.services.ec2.model.TagSpecification;

/** An attempt's launch request. It depends on the job alone, since EC2 deduplicates only a request that is the same. */
final class NewInstance {
    static final String DEFAULT_VOLUME_TYPE = "gp3";

    private NewInstance() {}

    static String typeOf(Volume volume) {
        return requireNonNullElse(volume.type(), DEFAULT_VOLUME_TYPE);
    }

    static RunInstancesRequest.Builder request(Job job) {
        Build build = job.spec().build();
        AwsOptions options = (AwsOptions) build.options();
        Ids ids = Ids.of(job.launch());
        RunInstancesRequest.Builder request = RunInstancesRequest.builder()
                .minCount(1)
                .maxCount(1)
                .clientToken(job.token())
                .imageId(job.launch().imageId())
                .instanceType(job.launch().placement().size())
                .keyName(build.sshKey())
                .userData(job.userDataInBase64().orElse(null))
                .blockDeviceMappings(disks(build, ids))
                .tagSpecifications(tags(job));
        place(request, job.launch().placement().zone(), ids, build.publicIp());
        if (options.imdsv2() || options.metadataHops() != null) {
            request.metadataOptions(metadata -> metadata.httpTokens(options.imdsv2() ? HttpTokensState.REQUIRED : null)
                    .httpPutResponseHopLimit(options.metadataHops()));
        }
        String profile = options.instanceProfile();
        if (profile != null) {
            request.iamInstanceProfile(profile.startsWith("arn:") ? by -> by.arn(profile) : by -> by.name(profile));
        }
        if (options.spot()) {
            // A persistent request would launch another instance behind our back.
            request.instanceMarketOptions(market -> market.marketType(MarketType.SPOT)
                    .spotOptions(spot -> spot.spotInstanceType(SpotInstanceType.ONE_TIME)
                            .instanceInterruptionBehavior(InstanceInterruptionBehavior.TERMINATE)));
        }
        return request;
    }

    /** A public address can be asked for only on an interface, which must then hold the subnet and groups too. */
    private static void place(
            RunInstancesRequest.Builder request, @Nullable String zone, Ids ids, @Nullable Boolean publicIp) {
        List<String> groups = ids.groups().isEmpty() ? null : ids.groups();
        if (zone != null && ids.subnet() == null) {
            request.placement(place -> place.availabilityZone(zone));
        }
        if (publicIp == null) {
            request.subnetId(ids.subnet()).securityGroupIds(groups);
        } else {
            request.networkInterfaces(InstanceNetworkInterfaceSpecification.builder()
                    .deviceIndex(0)
                    .subnetId(ids.subnet())
                    .groups(groups)
                    .associatePublicIpAddress(publicIp)
                    .deleteOnTermination(true)
                    .build());
        }
    }

    /** The image's own disks are named too, since its author may have chosen to keep them after termination. */
    private static List<BlockDeviceMapping> disks(Build build, Ids ids) {
        List<BlockDeviceMapping> disks = new ArrayList<>();
        AwsOptions options = (AwsOptions) build.options();
        Ids.ImageDisk root = ids.imageDisks().get(0);
        disks.add(disk(root.device(), requireNonNullElse(build.diskGb(), root.sizeGb()), build.diskType(), options));
        ids.imageDisks().stream()
                .skip(1)
                .forEachOrdered(own -> disks.add(disk(own.device(), own.sizeGb(), null, options)));
        for (int i = 0; i < build.volumes().size(); i++) {
            Volume volume = build.volumes().get(i);
            disks.add(disk(ids.volumeDevices().get(i), volume.sizeGb(), typeOf(volume), options));
        }
        return disks;
    }

    private static BlockDeviceMapping disk(String device, int sizeGb, @Nullable String type, AwsOptions options) {
        return BlockDeviceMapping.builder()
                .deviceName(device)
                .ebs(ebs -> ebs.volumeSize(sizeGb)
                        .volumeType(type)
                        .deleteOnTermination(true)
                        // EC2 refuses a "false" for a disk whose snapshot is encrypted.
                        .encrypted(options.encrypted() ? true : null)
                        .kmsKeyId(options.kmsKey()))
                .build();
    }

    private static List<TagSpecification> tags(Job job) {
        return Stream.of(ResourceType.INSTANCE, ResourceType.VOLUME, ResourceType.NETWORK_INTERFACE)
                .map(type -> TagSpecification.builder()
                        .resourceType(type)
                        .tags(Tags.list(Tags.of(job, job.spec().labels())))
                        .build())
                .toList();
    }
}
