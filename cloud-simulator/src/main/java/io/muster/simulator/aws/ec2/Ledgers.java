package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsLedger.ImageEntry;
import io.muster.simulator.aws.control.AwsLedger.InstanceEntry;
import io.muster.simulator.aws.control.AwsLedger.InterfaceEntry;
import io.muster.simulator.aws.control.AwsLedger.VolumeEntry;
import io.muster.simulator.store.Counters;
import java.util.List;

/** Writes the ledger from EC2's records. */
public final class Ledgers {
    private Ledgers() {}

    public static AwsLedger of(Instances instances, Attachments attachments, Catalog catalog, Counters counters) {
        return new AwsLedger(
                entries(instances, false),
                entries(instances, true),
                attachments
                        .volumes
                        .oldestFirst()
                        .map(volume -> new VolumeEntry(
                                volume.id(),
                                volume.disk().device(),
                                volume.disk().sizeGb(),
                                volume.disk().type(),
                                volume.disk().kmsKey(),
                                volume.tags(),
                                volume.instanceId(),
                                instances.zoneOf(volume),
                                volume.state(),
                                volume.disk().deleteOnTermination()))
                        .toList(),
                attachments
                        .nics
                        .oldestFirst()
                        .map(nic -> new InterfaceEntry(
                                nic.id(), nic.address(), nic.publicAddress(), nic.tags(), nic.instanceId()))
                        .toList(),
                catalog.images
                        .oldestFirst()
                        .map(image -> new ImageEntry(image.id(), image.name(), image.owner()))
                        .toList(),
                counters.get("instances"));
    }

    private static List<InstanceEntry> entries(Instances instances, boolean terminated) {
        return instances
                .table
                .oldestFirst()
                .filter(instance -> instance.state().equals(Instance.TERMINATED) == terminated)
                .map(Ledgers::entry)
                .toList();
    }

    private static InstanceEntry entry(Instance instance) {
        Order order = instance.order();
        return new InstanceEntry(
                instance.id(),
                instance.state(),
                instance.reason() == null ? null : instance.reason().message(),
                instance.tags(),
                instance.token(),
                order.type().name(),
                order.image().id(),
                order.subnet().zone(),
                order.subnet().name(),
                order.groups().stream().map(Catalog.Group::name).toList(),
                order.keyName(),
                order.instanceProfile(),
                order.userData(),
                order.spot(),
                instance.reboots());
    }
}
