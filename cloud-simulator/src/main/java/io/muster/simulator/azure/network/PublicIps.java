package io.muster.simulator.azure.network;

import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.Failure;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Reply;
import java.util.Optional;

/** Static public addresses of the Standard SKU. */
public final class PublicIps {
    private static final String USER = "/properties/ipConfiguration/id";
    /** 127.31.0.0/16, so that a readiness check of such an address stays on loopback. */
    private static final long FIRST_ADDRESS = 0x7f1f0000L;

    private static final long ADDRESSES = 1 << 16;

    private final Site site;
    private final Resources resources;
    private final Operations operations;

    public PublicIps(Site site, Resources resources, Operations operations) {
        this.site = site;
        this.resources = resources;
        this.operations = operations;
        operations.onEnd(Kind.PUBLIC_IP, (ip, work) -> {
            if (work.deletes() && work.failure() == null) {
                resources.remove(ip);
            }
        });
    }

    public void register(FrontDoor door) {
        Kind kind = Kind.PUBLIC_IP;
        door.add("PUT", kind.route(), kind.operation("put"), this::put);
        door.add(
                "DELETE",
                kind.route(),
                kind.operation("delete"),
                call -> operations.delete(kind, call, PublicIps::checkUnused));
    }

    private Reply put(Call call) {
        Resource wanted = Resources.requested(Kind.PUBLIC_IP, call);
        Optional<Resource> existing = resources.find(Kind.PUBLIC_IP, call);
        existing.ifPresent(operations::checkIdle);
        if (!wanted.text("/sku/name").equalsIgnoreCase("Standard")) {
            throw new ArmError(
                    400,
                    "IPv4BasicSkuPublicIpCountLimitReached",
                    "Cannot create more than 0 IPv4 Basic SKU public IP addresses for this subscription in this region.");
        }
        if (!wanted.text("/properties/publicIPAllocationMethod").equalsIgnoreCase("Static")) {
            throw new ArmError(
                    400,
                    "StandardAndStandardV2SkuPublicIPAddressesMustBeStatic",
                    "Standard sku publicIp " + wanted.id() + " must have AllocationMethod set to Static.");
        }
        Resource ip = existing.map(old -> old.withTags(wanted.tags())).orElseGet(() -> allocate(wanted));
        Operations.Work work = operations.start(
                ip.in("Updating"),
                call.now(),
                site.settings().get(AzureSettings.NETWORK_TIME),
                Failure.wantedBy(call).orElse(null));
        return operations.written(work, call, existing.isPresent());
    }

    private Resource allocate(Resource wanted) {
        if (site.settings()
                .exceeds(
                        AzureSettings.PUBLIC_IPS,
                        resources.table(Kind.PUBLIC_IP).size() + 1L)) {
            throw new ArmError(
                    400,
                    "PublicIPCountLimitReached",
                    "Cannot create more than " + site.settings().get(AzureSettings.PUBLIC_IPS)
                            + " public IP addresses for this subscription in this region.");
        }
        String address = Networks.dotted(FIRST_ADDRESS + site.counters().increment("public address") % ADDRESSES);
        return wanted.edit(ip -> ip.withObjectProperty("properties").put("ipAddress", address));
    }

    private static void checkUnused(Resource ip) {
        if (!ip.text(USER).isEmpty()) {
            throw new ArmError(
                    400,
                    "PublicIPAddressCannotBeDeleted",
                    "Public IP address " + ip.id() + " can not be deleted since it is still allocated to resource "
                            + ip.text(USER)
                            + ". In order to delete the public IP, disassociate/detach the Public IP address from the resource.");
        }
    }

    /** The address that a NIC asks for, if it may have it. */
    Resource usableBy(Resource nic, String id) {
        Resource ip = resources.find(Kind.PUBLIC_IP, id).orElseThrow(() -> Networks.badReference(id, nic));
        if (!ip.state().equals("Succeeded")) {
            throw Networks.notProvisioned(id, nic, ip.state());
        }
        if (!ip.text(USER).isEmpty() && !Ids.parent(ip.text(USER)).equalsIgnoreCase(nic.id())) {
            throw new ArmError(
                    400,
                    "PublicIPAddressInUse",
                    "Resource " + nic.id() + " is referencing public IP address " + id
                            + " that is already allocated to resource " + ip.text(USER) + ".");
        }
        return ip;
    }

    void attach(Resource ip, String ipConfiguration) {
        resources.put(
                ip.edit(copy -> copy.withObject("/properties/ipConfiguration").put("id", ipConfiguration)));
    }

    void release(String id, boolean delete) {
        resources.find(Kind.PUBLIC_IP, id).ifPresent(ip -> {
            if (delete) {
                resources.remove(ip);
            } else {
                resources.put(
                        ip.edit(copy -> copy.withObjectProperty("properties").remove("ipConfiguration")));
            }
        });
    }
}
