package io.muster.clouds.aws;

import static java.util.stream.Collectors.toSet;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.Volume;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.GroupIdentifier;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterface;

/** Changes an instance's security groups, and grows its volumes, while it runs. */
record Ec2Adjustments(Api api, Catalog catalog, Instances instances, Volumes volumes) implements Adjustments {
    /** They are set on the first interface, since EC2 refuses to set them on an instance that has several. */
    @Override
    public boolean setSecurityGroups(Job job) {
        Ec2Instance instance = instances.required(job);
        InstanceNetworkInterface nic = instance.primaryInterface().orElseThrow(Instances::notListed);
        List<String> named = job.spec().build().securityGroups();
        List<String> wanted = (named.isEmpty() ? List.of("default") : named)
                .stream()
                        .map(group -> catalog.groupIdIn(group, nic::vpcId))
                        .distinct()
                        .toList();
        if (!nic.groups().stream()
                .map(GroupIdentifier::groupId)
                .collect(toSet())
                .equals(Set.copyOf(wanted))) {
            api.send(
                    SdkCall.write(Operation.CONFIGURE, "ModifyNetworkInterfaceAttribute"),
                    (ec2, signed) ->
                            ec2.modifyNetworkInterfaceAttribute(request -> request.overrideConfiguration(signed)
                                    .networkInterfaceId(nic.networkInterfaceId())
                                    .groups(wanted)));
        }
        return true;
    }

    @Override
    public boolean growVolumes(Job job, List<Volume> before) {
        Ec2Instance instance = instances.required(job);
        var attached = volumes.attachedTo(Operation.CONFIGURE, List.of(instance.id()));
        List<String> devices = Ids.of(job.launch()).volumeDevices();
        boolean done = true;
        for (int i = 0; i < before.size(); i++) {
            int sizeGb = job.spec().build().volumes().get(i).sizeGb();
            if (sizeGb <= before.get(i).sizeGb()) {
                continue;
            }
            String device = devices.get(i);
            // Somebody may have put a volume of their own in its place.
            var volume = instance.mappings().stream()
                    .filter(mapping -> Devices.same(device, mapping.deviceName()))
                    .flatMap(mapping ->
                            Stream.ofNullable(attached.get(mapping.ebs().volumeId())))
                    .filter(found -> Tags.value(found.tags(), Tags.TOKEN).equals(Optional.of(job.token())))
                    .findFirst()
                    .orElseThrow(() -> CloudException.of(
                            Finding.NOT_FOUND,
                            Operation.CONFIGURE,
                            "The instance no longer has the volume that it was launched with as " + device));
            if (volume.size() < sizeGb) {
                volumes.grow(volume.volumeId(), sizeGb);
                done = false;
            }
        }
        return done;
    }
}
