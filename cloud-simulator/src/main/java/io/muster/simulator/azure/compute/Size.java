package io.muster.simulator.azure.compute;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A VM size. Its catalogue lists every zone, and restricts those that this subscription may not use. */
public record Size(
        String name, String family, int cores, int memoryGb, int maxDataDisks, List<String> restrictedZones) {
    static final List<Size> ALL = List.of(
            new Size("Standard_B1s", "standardBSFamily", 1, 1, 2, List.of()),
            new Size("Standard_B2s", "standardBSFamily", 2, 4, 4, List.of()),
            new Size("Standard_F2s_v2", "standardFSv2Family", 2, 4, 4, List.of()),
            new Size("Standard_D2s_v5", "standardDSv5Family", 2, 8, 4, List.of()),
            new Size("Standard_D4s_v5", "standardDSv5Family", 4, 16, 8, List.of()),
            new Size("Standard_E4s_v5", "standardESv5Family", 4, 32, 8, List.of("1")),
            new Size("Standard_A2_v2", "standardAv2Family", 2, 4, 4, List.of()),
            new Size("Standard_D2ps_v5", "standardDPSv5Family", 2, 8, 4, List.of()),
            new Size("Standard_DC2as_v5", "standardDCASv5Family", 2, 8, 4, List.of()),
            new Size("Standard_NC4as_T4_v3", "standardNCASv3_T4Family", 4, 28, 8, List.of()));

    /** It has neither generation 2 nor premium disks. */
    boolean isOld() {
        return family.equals("standardAv2Family");
    }

    String architecture() {
        return family.equals("standardDPSv5Family") ? "Arm64" : "x64";
    }

    String generations() {
        return isOld() ? "V1" : architecture().equals("Arm64") ? "V2" : "V1,V2";
    }

    public static void register(FrontDoor door) {
        door.add("GET", "/providers/Microsoft.Compute/skus", "compute.listSkus", call -> {
            // Other kinds of resource share the list, and have no family.
            ObjectNode disk = Json.object().put("resourceType", "disks").put("name", "Premium_LRS");
            boolean here = call.query()
                    .get("$filter")
                    .map(filter -> filter.equalsIgnoreCase("location eq '" + Ids.LOCATION + "'"))
                    .orElse(true);
            return Reply.ok(Json.object(
                    "value",
                    Stream.concat(Stream.of(disk), ALL.stream().map(Size::sku))
                            .filter(any -> here)
                            .toList()));
        });
    }

    static Size of(Resource vm) {
        String name = vm.text("/properties/hardwareProfile/vmSize");
        return ALL.stream()
                .filter(size -> size.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> ArmError.invalid("The value " + name + " provided for the VM size is not valid."));
    }

    private ObjectNode sku() {
        ObjectNode sku = Json.object()
                .put("resourceType", "virtualMachines")
                .put("name", name)
                .put("family", family);
        sku.putArray("locations").add(Ids.LOCATION);
        sku.putArray("locationInfo")
                .addObject()
                .put("location", Ids.LOCATION)
                .set("zones", Json.tree(AzureSettings.ZONES));
        ArrayNode capabilities = sku.putArray("capabilities");
        capabilities.addObject().put("name", "vCPUs").put("value", Integer.toString(cores));
        capabilities.addObject().put("name", "MaxDataDiskCount").put("value", Integer.toString(maxDataDisks));
        capabilities.addObject().put("name", "HyperVGenerations").put("value", generations());
        capabilities.addObject().put("name", "CpuArchitectureType").put("value", architecture());
        capabilities.addObject().put("name", "PremiumIO").put("value", isOld() ? "False" : "True");
        capabilities.addObject().put("name", "MemoryGB").put("value", Integer.toString(memoryGb));
        if (name.startsWith("Standard_N")) {
            capabilities.addObject().put("name", "GPUs").put("value", "1");
        } else if (name.startsWith("Standard_DC")) {
            capabilities.addObject().put("name", "ConfidentialComputingType").put("value", "SNP");
        }
        if (!generations().equals("V1,V2")) {
            capabilities.addObject().put("name", "TrustedLaunchDisabled").put("value", "True");
        }
        ArrayNode restrictions = sku.putArray("restrictions");
        if (!restrictedZones.isEmpty()) {
            ObjectNode restriction =
                    restrictions.addObject().put("type", "Zone").put("reasonCode", "NotAvailableForSubscription");
            restriction.putArray("values").add(Ids.LOCATION);
            restriction.set(
                    "restrictionInfo", Json.tree(Map.of("locations", List.of(Ids.LOCATION), "zones", restrictedZones)));
        }
        return sku;
    }
}
