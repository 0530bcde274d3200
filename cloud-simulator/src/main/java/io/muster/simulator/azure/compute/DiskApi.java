package io.muster.simulator.azure.compute;

import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.Failure;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Writes to managed disks. */
public record DiskApi(Site site, Resources resources, Operations operations, Usage usage) {
    private static final String SIZE = "/properties/diskSizeGB";
    private static final List<String> OLDER_TYPES =
            List.of("Standard_LRS", "StandardSSD_LRS", "StandardSSD_ZRS", "Premium_LRS", "Premium_ZRS");
    private static final List<String> FAST_TYPES = List.of("PremiumV2_LRS", "UltraSSD_LRS");

    /** A disk of an older type cannot grow past this while its VM has a host. */
    private static final int LIVE_GROWTH_GB = 4096;

    public void register(FrontDoor door) {
        Kind kind = Kind.DISK;
        door.add("PUT", kind.route(), kind.operation("put"), this::put);
        door.add("PATCH", kind.route(), kind.operation("patch"), this::patch);
        door.add(
                "DELETE",
                kind.route(),
                kind.operation("delete"),
                call -> operations.delete(kind, call, disk -> {
                    if (!disk.text("/managedBy").isEmpty()) {
                        throw new ArmError(
                                409,
                                "OperationNotAllowed",
                                "Disk " + disk.name() + " is attached to VM " + disk.text("/managedBy") + ".");
                    }
                }));
    }

    private Reply put(Call call) {
        Resource wanted = Resources.requested(Kind.DISK, call);
        Optional<Resource> existing = resources.find(Kind.DISK, call);
        if (existing.isPresent()) {
            return update(
                    existing.get().withTags(wanted.tags()),
                    wanted.document().at(SIZE).asInt(),
                    call);
        }
        String type = wanted.document().at("/sku/name").asText("Standard_LRS");
        if (!wanted.text("/properties/creationData/createOption").equals("Empty")) {
            throw ArmError.invalid("The value of parameter disk.creationData.createOption is invalid.");
        } else if (wanted.document().at(SIZE).asInt() < 1) {
            throw ArmError.invalid("Required parameter 'disk.diskSizeGB' is missing (null).");
        } else if (!OLDER_TYPES.contains(type) && !FAST_TYPES.contains(type)) {
            throw ArmError.invalid("The value '" + type + "' of parameter 'disk.sku.name' is not valid.");
        } else if (type.endsWith("_ZRS") && !wanted.text("/zones/0").isEmpty()) {
            throw ArmError.invalid("An availability zone is not supported for a disk of the SKU " + type + ".");
        }
        usage.checkRoomForDisk(type);
        return begin(wanted.edit(copy -> copy.withObjectProperty("sku").put("name", type)), call);
    }

    private Reply patch(Call call) {
        Resource disk = resources.named(Kind.DISK, call);
        return update(disk, call.json().at(SIZE).asInt(disk.document().at(SIZE).asInt()), call);
    }

    private Reply update(Resource disk, int sizeGb, Call call) {
        operations.checkIdle(disk);
        int before = disk.document().at(SIZE).asInt();
        Optional<Resource> holder = resources.find(Kind.VM, disk.text("/managedBy"));
        boolean needsStop = !disk.text("/properties/osType").isEmpty()
                || (before <= LIVE_GROWTH_GB
                        && sizeGb > LIVE_GROWTH_GB
                        && OLDER_TYPES.contains(disk.text("/sku/name")));
        if (sizeGb < before) {
            throw new ArmError(400, "BadRequest", "Reducing the size of a disk is not supported.");
        } else if (sizeGb > before
                && needsStop
                && holder.filter(PowerApi::hasHost).isPresent()) {
            throw new ArmError(
                    409,
                    "OperationNotAllowed",
                    "Cannot resize disk " + disk.name() + " while it is attached to running VM "
                            + disk.text("/managedBy") + ".");
        }
        int after = Failure.wantedBy(call).isPresent() ? before : sizeGb;
        holder.ifPresent(vm -> resources.put(
                vm.edit(copy -> Disks.entry(copy, disk.id()).ifPresent(entry -> entry.put("diskSizeGB", after)))));
        return begin(disk.edit(copy -> copy.withObjectProperty("properties").put("diskSizeGB", after)), call);
    }

    private Reply begin(Resource disk, Call call) {
        Duration length = site.settings().get(AzureSettings.UPDATE_TIME);
        return operations.accepted(
                operations.start(
                        disk.in("Updating"),
                        call.now(),
                        length,
                        Failure.wantedBy(call).orElse(null)),
                call);
    }
}
