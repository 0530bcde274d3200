package io.muster.simulator.azure.compute;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Managed disks as parts of VMs. Those that a VM's PUT makes start with its tags. */
public final class Disks {
    static final String DATA = "/properties/storageProfile/dataDisks";
    static final String ID = "/managedDisk/id";

    private final Site site;
    private final Resources resources;

    public Disks(Site site, Resources resources, Operations operations) {
        this.site = site;
        this.resources = resources;

        operations.onEnd(Kind.DISK, (disk, work) -> {
            if (work.deletes() && work.failure() == null) {
                resources.remove(disk);
            }
        });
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
            String id = entry.at(ID).asText(Kind.DISK.id(name));
            ObjectNode managed =
                    entry.put("name", name).withObjectProperty("managedDisk").put("id", id);
            ObjectNode body = Json.object().put("managedBy", vm.id());
            body.putObject("sku").put("name", managed.path("storageAccountType").asText("Premium_LRS"));
            body.putObject("properties")
                    .put("diskSizeGB", entry.path("diskSizeGB").asInt())
                    .putObject("encryption")
                    .put(
                            "diskEncryptionSetId",
                            managed.at("/diskEncryptionSet/id").asText());
            Optional.ofNullable(copy.get("zones")).ifPresent(zones -> body.set("zones", zones));
            Optional.ofNullable(entry.get("osType"))
                    .ifPresent(os -> body.withObjectProperty("properties").set("osType", os));
            resources.put(Resource.at(Kind.DISK, id, body, vm.created()).withTags(vm.tags()));
        }));
    }

    /** A PUT that lists data disks detaches every other. */
    Resource keepingOnlyThoseOf(Resource wanted, Resource vm) {
        JsonNode listed = wanted.document().at(DATA);
        if (!listed.isArray()) {
            return vm;
        }
        return vm.edit(copy -> copy.withArray(DATA).removeIf(entry -> {
            boolean dropped = !listed.findValues("lun").contains(entry.path("lun"));
            if (dropped) {
                detach(entry);
            }
            return dropped;
        }));
    }

    void release(Resource vm, boolean keepAll) {
        for (JsonNode entry : of(vm.document())) {
            if (!keepAll && entry.path("deleteOption").asText().equalsIgnoreCase("Delete")) {
                resources.remove(resources.byId(entry.at(ID).asText()));
            } else {
                detach(entry);
            }
        }
    }

    /** What the VM says of the disk, if it has it. */
    public static Optional<ObjectNode> entry(JsonNode vm, String diskId) {
        return of(vm).stream()
                .filter(entry -> entry.at(ID).asText().equalsIgnoreCase(diskId))
                .findFirst();
    }

    private void detach(JsonNode entry) {
        resources.put(resources.byId(entry.at(ID).asText()).edit(copy -> copy.remove("managedBy")));
    }
}
