package io.muster.simulator.azure.compute;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import java.util.List;
import java.util.stream.Stream;

/** Managed disks. Only a VM's PUT makes them, and they start with its tags. */
public final class Disks {
    private final Site site;
    private final Resources resources;
    private final Operations operations;

    public Disks(Site site, Resources resources, Operations operations) {
        this.site = site;
        this.resources = resources;
        this.operations = operations;
        operations.onEnd(Kind.DISK, (disk, work) -> {
            if (work.failure() == null) {
                resources.remove(disk);
            }
        });
    }

    public void register(FrontDoor door) {
        Kind kind = Kind.DISK;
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

    /** A VM's OS disk, and then its data disks. */
    static List<ObjectNode> of(JsonNode vm) {
        JsonNode storage = vm.at("/properties/storageProfile");
        return Stream.concat(Stream.of(storage.path("osDisk")), Json.elements(storage.path("dataDisks")))
                .flatMap(disk -> disk instanceof ObjectNode object ? Stream.of(object) : Stream.empty())
                .toList();
    }

    /** Makes the disks, and returns the VM with their names and ids filled in. */
    Resource createFor(Resource vm) {
        return vm.edit(copy -> of(copy).forEach(entry -> {
            String name = entry.path("name")
                    .asText(vm.name().substring(0, Math.min(40, vm.name().length())) + "_disk_"
                            + site.newUuid().replace("-", ""));
            ObjectNode managed =
                    entry.put("name", name).withObjectProperty("managedDisk").put("id", Kind.DISK.id(name));
            ObjectNode body = Json.object().put("managedBy", vm.id());
            body.putObject("sku").put("name", managed.path("storageAccountType").asText("Premium_LRS"));
            body.putObject("properties")
                    .put("diskSizeGB", entry.path("diskSizeGB").asInt())
                    .putObject("encryption")
                    .put(
                            "diskEncryptionSetId",
                            managed.at("/diskEncryptionSet/id").asText());
            resources.put(Resource.of(Kind.DISK, name, body, vm.created()).withTags(vm.tags()));
        }));
    }

    void release(Resource vm, boolean keepAll) {
        for (JsonNode entry : of(vm.document())) {
            Resource disk = resources.named(Kind.DISK, entry.path("name").asText());
            if (!keepAll && entry.path("deleteOption").asText().equalsIgnoreCase("Delete")) {
                resources.remove(disk);
            } else {
                resources.put(disk.edit(copy -> copy.remove("managedBy")));
            }
        }
    }
}
