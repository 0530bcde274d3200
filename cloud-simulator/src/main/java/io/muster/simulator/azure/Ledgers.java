package io.muster.simulator.azure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.compute.Admission;
import io.muster.simulator.azure.compute.Disks;
import io.muster.simulator.azure.compute.PowerApi;
import io.muster.simulator.azure.compute.Vms;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.azure.network.Nics;
import io.muster.simulator.store.Counters;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the ledger off the resources. */
final class Ledgers {
    private Ledgers() {}

    static AzureLedger of(Resources resources, Counters counters) {
        Map<String, Long> created = new TreeMap<>();
        Stream.of(Kind.VM, Kind.NIC, Kind.DISK, Kind.PUBLIC_IP)
                .forEach(kind -> created.put(kind.collection(), counters.get(kind.collection())));
        return new AzureLedger(
                resources.all(Kind.VM).map(Ledgers::vm).toList(),
                resources.all(Kind.NIC).map(Ledgers::nic).toList(),
                resources.all(Kind.DISK).map(disk -> disk(disk, resources)).toList(),
                resources.all(Kind.PUBLIC_IP).map(Ledgers::publicIp).toList(),
                created);
    }

    private static AzureLedger.VmEntry vm(Resource vm) {
        return new AzureLedger.VmEntry(
                vm.id(),
                vm.name(),
                vm.state(),
                Vms.power(vm),
                vm.text("/properties/hardwareProfile/vmSize"),
                vm.text("/zones/0"),
                vm.text("/properties/storageProfile/osDisk/osType"),
                vm.note(Admission.IMAGE),
                vm.text("/properties/osProfile/computerName"),
                vm.text("/properties/osProfile/adminUsername"),
                vm.text("/properties/osProfile/linuxConfiguration/ssh/publicKeys/0/keyData"),
                vm.note(Admission.CUSTOM_DATA),
                vm.text("/properties/securityProfile/securityType"),
                PowerApi.reboots(vm),
                vm.tags());
    }

    private static AzureLedger.NicEntry nic(Resource nic) {
        return new AzureLedger.NicEntry(
                nic.id(),
                nic.state(),
                Ids.name(nic.text(Nics.VM)),
                nic.text(Nics.IP + "/subnet/id"),
                nic.text(Nics.IP + "/privateIPAddress"),
                Ids.name(nic.text("/properties/networkSecurityGroup/id")),
                Nics.pools(nic.document()).stream().map(Ids::name).toList(),
                nic.tags());
    }

    private static AzureLedger.DiskEntry disk(Resource disk, Resources resources) {
        Optional<ObjectNode> entry =
                resources.find(Kind.VM, disk.text("/managedBy")).flatMap(vm -> Disks.entry(vm.document(), disk.id()));
        return new AzureLedger.DiskEntry(
                disk.id(),
                Ids.name(disk.text("/managedBy")),
                entry.map(found -> found.path("deleteOption").asText()).orElse(""),
                !disk.text("/properties/osType").isEmpty(),
                disk.text("/zones/0"),
                disk.document().at("/properties/diskSizeGB").asInt(),
                disk.text("/sku/name"),
                disk.text("/properties/encryption/diskEncryptionSetId"),
                disk.tags());
    }

    private static AzureLedger.PublicIpEntry publicIp(Resource ip) {
        return new AzureLedger.PublicIpEntry(ip.id(), ip.text("/properties/ipAddress"), ip.text("/zones/0"), ip.tags());
    }
}
