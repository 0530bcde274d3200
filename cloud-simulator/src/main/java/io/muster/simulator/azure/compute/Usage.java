package io.muster.simulator.azure.compute;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import io.muster.simulator.store.Sum;
import io.muster.simulator.store.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The location's quotas. A VM holds its share in every state, Failed and deallocated included. */
public final class Usage {
    /** The usage that counts each type of disk. */
    private static final Map<String, String> DISK_COUNTS = new TreeMap<>(Map.of(
            "Standard_LRS",
            "StandardDiskCount",
            "StandardSSD_LRS",
            "StandardSSDDiskCount",
            "Premium_LRS",
            "PremiumDiskCount"));

    private final Settings settings;
    private final Resources resources;
    private final Sum<Resource> cores;
    private final Map<String, Sum<Resource>> coresByFamily = new TreeMap<>();

    public Usage(Site site, Resources resources) {
        this.resources = resources;
        settings = site.settings();
        Table<Resource> vms = resources.table(Kind.VM);
        cores = vms.sum(vm -> Size.of(vm).cores());
        Size.ALL.forEach(size -> coresByFamily.computeIfAbsent(
                size.family(),
                family -> vms.sum(
                        vm -> Size.of(vm).family().equals(family) ? Size.of(vm).cores() : 0)));
    }

    public void register(FrontDoor door) {
        door.add("GET", "/providers/Microsoft.Compute/locations/{location}/usages", "compute.listUsages", call -> {
            List<ObjectNode> usages = new ArrayList<>();
            usages.add(usage("cores", cores.total(), AzureSettings.CORES));
            usages.add(usage("virtualMachines", resources.table(Kind.VM).size(), AzureSettings.VMS));
            DISK_COUNTS.forEach((type, name) -> usages.add(usage(name, disksOf(type), AzureSettings.DISKS)));
            coresByFamily.forEach((family, sum) -> usages.add(usage(family, sum.total(), AzureSettings.FAMILY_CORES)));
            return Reply.ok(Json.object("value", usages));
        });
        door.add(
                "GET",
                "/providers/Microsoft.Network/locations/{location}/usages",
                "network.listUsages",
                call -> Reply.ok(Json.object(
                        "value",
                        List.of(usage(
                                "PublicIPAddresses",
                                resources.table(Kind.PUBLIC_IP).size(),
                                AzureSettings.PUBLIC_IPS)))));
    }

    void checkRoomFor(Size size) {
        checkCores(size, 0);
        check("virtualMachines", AzureSettings.VMS, resources.table(Kind.VM).size(), 1);
    }

    /** Its cores are counted already, so this fails only if the quota has been lowered. */
    void checkRoomToStart(Size size) {
        checkCores(size, size.cores());
    }

    void checkRoomForDisk(String type) {
        Optional.ofNullable(DISK_COUNTS.get(type))
                .ifPresent(name -> check(name, AzureSettings.DISKS, disksOf(type), 1));
    }

    private long disksOf(String type) {
        return resources
                .all(Kind.DISK)
                .filter(disk -> disk.text("/sku/name").equals(type))
                .count();
    }

    private void checkCores(Size size, int held) {
        long ofFamily = requireNonNull(coresByFamily.get(size.family())).total();
        check(size.family() + " Cores", AzureSettings.FAMILY_CORES, ofFamily - held, size.cores());
        check("Total Regional Cores", AzureSettings.CORES, cores.total() - held, size.cores());
    }

    private void check(String what, Setting<Integer> quota, long used, int more) {
        if (settings.exceeds(quota, used + more)) {
            throw new ArmError(
                    409,
                    "OperationNotAllowed",
                    "Operation could not be completed as it results in exceeding approved " + what
                            + " quota. Additional details - Deployment Model: Resource Manager, Location: "
                            + Ids.LOCATION + ", Current Limit: " + settings.get(quota)
                            + ", Current Usage: " + used + ", Additional Required: " + more
                            + ", (Minimum) New Limit Required: " + (used + more) + ".");
        }
    }

    private ObjectNode usage(String name, long used, Setting<Integer> quota) {
        int limit = settings.get(quota);
        ObjectNode usage = Json.object()
                .put("unit", "Count")
                .put("currentValue", used)
                .put("limit", limit == Setting.UNLIMITED ? Integer.MAX_VALUE : limit);
        usage.putObject("name").put("value", name).put("localizedValue", name);
        return usage;
    }
}
