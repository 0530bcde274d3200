package io.muster.simulator.azure.compute;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.Failure;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Gives a VM disks that exist. It is an operation of the VM's, and the disk names its holder from the start. */
public record AttachApi(Resources resources, Operations operations, Vms vms) {
    private static final String ACTION = "attachDetachDataDisks";

    public void register(FrontDoor door) {
        door.add("POST", Kind.VM.route() + "/" + ACTION, Kind.VM.operation("attachTo"), this::attach);
    }

    private Reply attach(Call call) {
        Resource vm = vms.idle(call, ACTION);
        JsonNode wanted = call.json().path("dataDisksToAttach");
        if (wanted.size() != 1 || call.json().has("dataDisksToDetach")) {
            throw ArmError.invalid("The simulator attaches one disk at a time, and detaches none.");
        }
        JsonNode request = wanted.path(0);
        String id = request.path("diskId").asText();
        Resource disk = resources
                .find(Kind.DISK, id)
                .orElseThrow(() -> new ArmError(404, "NotFound", "Disk " + id + " is not found."));
        operations.checkIdle(disk);
        checkPlace(vm, disk);
        checkSize(vm, disk);
        List<Integer> taken = Json.elements(vm.document().at(Disks.DATA))
                .map(entry -> entry.path("lun").asInt())
                .toList();
        int lun = request.path("lun")
                .asInt(IntStream.rangeClosed(0, taken.size())
                        .filter(each -> !taken.contains(each))
                        .min()
                        .orElseThrow());
        if (taken.contains(lun)) {
            throw ArmError.invalid("A disk at LUN " + lun + " already exists.");
        }
        Optional<Failure> failure = Failure.wantedBy(call);
        Resource changed = failure.isPresent()
                ? vm
                : withDisk(vm, disk, lun, request.path("deleteOption").asText("Detach"));
        return vms.change(changed, Vms.power(vm), Vms.power(vm), failure, call);
    }

    /** Compute often spells the holder's group in capitals. */
    private Resource withDisk(Resource vm, Resource disk, int lun, String deleteOption) {
        resources.put(disk.edit(copy -> copy.put("managedBy", Ids.withGroupInCapitals(vm.id()))));
        return vm.edit(copy -> copy.withArray(Disks.DATA)
                .addObject()
                .put("lun", lun)
                .put("name", disk.name())
                .put("createOption", "Attach")
                .put("deleteOption", deleteOption)
                .put("diskSizeGB", disk.document().at("/properties/diskSizeGB").asInt())
                .putObject("managedDisk")
                .put("id", disk.id()));
    }

    private static void checkPlace(Resource vm, Resource disk) {
        if (!disk.text("/managedBy").isEmpty()) {
            throw new ArmError(
                    409,
                    "OperationNotAllowed",
                    "Cannot attach the disk '" + disk.name() + "', which is already owned by VM '"
                            + disk.text("/managedBy") + "'.");
        } else if (!disk.text("/sku/name").endsWith("_ZRS")
                && !disk.text("/zones/0").equals(vm.text("/zones/0"))) {
            throw new ArmError(
                    400,
                    "BadRequest",
                    "Disk " + disk.id()
                            + " cannot be attached to the VM because it is not in the same zone as the VM.");
        }
    }

    private static void checkSize(Resource vm, Resource disk) {
        Size size = Size.of(vm);
        Admission.checkDiskCount(size, vm.document().at(Disks.DATA).size() + 1);
        if (size.isOld() && disk.text("/sku/name").startsWith("Premium")) {
            throw ArmError.invalid("Storage account type " + disk.text("/sku/name") + " is not supported for VM size "
                    + size.name() + ".");
        }
    }
}
