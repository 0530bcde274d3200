package io.muster.simulator.azure.compute;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.network.Nics;
import io.muster.simulator.http.Json;
import java.time.Instant;
import java.util.List;

/** What somebody does to VMs with another tool, such as Terraform or the portal. */
public record OtherTools(Resources resources, Nics nics, Admission admission, Vms vms) {
    public String makeVm(AzureAct.MakeVm act, Instant now) {
        String name = act.name();
        boolean elsewhere = act.oddities().contains(AzureAct.Oddity.IN_OTHER_GROUP);
        String id = Kind.VM.id(elsewhere ? Ids.OTHER_GROUP : Ids.GROUP, name);
        if (!name.matches("[A-Za-z0-9][\\w-]{0,39}")
                || resources.find(Kind.VM, id).isPresent()) {
            throw new IllegalArgumentException(
                    "name must be free, and have up to 40 letters, digits and _-, unlike " + name);
        }
        String group =
                elsewhere || act.oddities().contains(AzureAct.Oddity.PARTS_ELSEWHERE) ? Ids.OTHER_GROUP : Ids.GROUP;
        String nicId = Kind.NIC.id(group, "nic-of-" + name);
        Resource vm = admission.admit(Resource.at(Kind.VM, id, body(act, group, nicId), now));
        Resource nic = nics.make(nicId, Kind.NETWORK.id("main") + "/subnets/private", now);
        Resource whole = vms.withParts(vm, nic, now).withTags(act.tags()).edit(copy -> {
            if (act.oddities().contains(AzureAct.Oddity.IN_SCALE_SET)) {
                copy.withObject("/properties/virtualMachineScaleSet")
                        .put("id", Kind.VM.id("pool").replace("virtualMachines", "virtualMachineScaleSets"));
            }
            if (act.oddities().contains(AzureAct.Oddity.IN_OTHER_LOCATION)) {
                copy.put("location", "eastus");
            }
        });
        return vms.force(whole, "Succeeded", Vms.RUNNING, now);
    }

    public String setDeleteOption(AzureAct.SetDeleteOption act) {
        Resource vm = resources.byId(resources.byId(act.diskId()).text("/managedBy"));
        return resources
                .put(vm.edit(
                        copy -> Disks.entry(copy, act.diskId()).orElseThrow().put("deleteOption", act.option())))
                .id();
    }

    private static ObjectNode body(AzureAct.MakeVm act, String group, String nicId) {
        ObjectNode body = Json.object("zones", List.of("1"));
        ObjectNode properties = body.putObject("properties");
        properties.putObject("hardwareProfile").put("vmSize", "Standard_B2s");
        properties
                .putObject("osProfile")
                .put("computerName", act.name().replace('_', '-'))
                .put("adminUsername", "ops")
                .put("adminPassword", "Simulated-1");
        properties
                .putObject("networkProfile")
                .putArray("networkInterfaces")
                .addObject()
                .put("id", nicId);
        ObjectNode storage = properties.putObject("storageProfile");
        storage.putObject("imageReference")
                .put("publisher", "Canonical")
                .put("offer", "ubuntu-24_04-lts")
                .put("sku", "server")
                .put("version", "latest");
        describe(storage.putObject("osDisk"), Kind.DISK.id(group, "os-of-" + act.name()), "FromImage", "Delete");
        if (act.dataDiskGb() > 0) {
            ObjectNode data =
                    storage.putArray("dataDisks").addObject().put("lun", 0).put("diskSizeGB", act.dataDiskGb());
            describe(data, Kind.DISK.id(group, "data-of-" + act.name()), "Empty", "Detach");
        }
        return body;
    }

    private static void describe(ObjectNode disk, String id, String createOption, String deleteOption) {
        disk.put("name", Ids.name(id))
                .put("createOption", createOption)
                .put("deleteOption", deleteOption)
                .putObject("managedDisk")
                .put("id", id);
    }
}
