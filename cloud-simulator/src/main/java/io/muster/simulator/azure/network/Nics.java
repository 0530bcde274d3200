package io.muster.simulator.azure.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Network interfaces, each with one IP configuration. */
public final class Nics {
    public static final String IP = "/properties/ipConfigurations/0/properties";
    public static final String VM = "/properties/virtualMachine/id";

    private static final String PUBLIC_IP = IP + "/publicIPAddress/id";
    private static final String RESERVED_FOR = "reservedFor";
    private static final String RESERVED_UNTIL = "reservedUntil";

    private final Site site;
    private final Resources resources;
    private final Operations operations;
    private final Networks networks;
    private final PublicIps publicIps;

    public Nics(Site site, Resources resources, Operations operations, Networks networks, PublicIps publicIps) {
        this.site = site;
        this.resources = resources;
        this.operations = operations;
        this.networks = networks;
        this.publicIps = publicIps;
        operations.onEnd(Kind.NIC, (nic, work) -> {
            if (work.deletes() && work.failure() == null) {
                remove(nic, false);
            }
        });
    }

    public void register(FrontDoor door) {
        Kind kind = Kind.NIC;
        door.add("PUT", kind.route(), kind.operation("put"), this::put);
        door.add(
                "DELETE",
                kind.route(),
                kind.operation("delete"),
                call -> operations.delete(kind, call, nic -> checkFree(nic, "", call.now())));
    }

    public static List<String> pools(JsonNode nic) {
        return nic.at(IP + "/loadBalancerBackendAddressPools").findValuesAsText("id");
    }

    /** Sets a NIC aside for a VM whose PUT is then looked at. A refusal does not give it back. */
    public Resource reserve(String id, Resource vm, Instant now) {
        Resource nic = resources
                .find(Kind.NIC, id)
                .filter(each -> !each.state().equals("Deleting"))
                .orElseThrow(() -> new ArmError(404, "NotFound", "Resource " + id + " not found."));
        checkFree(nic, vm.id(), now);
        if (!nic.state().equals("Succeeded")) {
            throw Networks.notProvisioned(id, vm, nic.state());
        }
        Instant until = now.plus(site.settings().get(AzureSettings.NIC_RESERVATION));
        return resources.put(nic.withNote(RESERVED_FOR, vm.id()).withNote(RESERVED_UNTIL, until.toString()));
    }

    /** Makes one at once, with an address in the subnet. */
    public Resource make(String id, String subnetId, Instant now) {
        ObjectNode body = Json.object();
        body.putObject("properties")
                .putArray("ipConfigurations")
                .addObject()
                .put("name", "internal")
                .putObject("properties")
                .put("primary", true)
                .putObject("subnet")
                .put("id", subnetId);
        Resource nic = Resource.at(Kind.NIC, id, body, now);
        String address = networks.freeAddress(checkReferences(nic));
        return resources.put(nic.edit(copy -> copy.withObject(IP).put("privateIPAddress", address)));
    }

    public void attach(Resource nic, Resource vm) {
        resources.put(nic.withNote(RESERVED_FOR, "")
                .edit(copy -> copy.withObject("/properties/virtualMachine").put("id", vm.id())));
    }

    /** For a VM that is deleted. A NIC that goes with it takes its public address along, if that was asked for too. */
    public void release(Resource nic, boolean delete) {
        if (delete) {
            remove(
                    nic,
                    nic.text(IP + "/publicIPAddress/properties/deleteOption").equalsIgnoreCase("Delete"));
        } else {
            resources.put(nic.edit(copy -> copy.withObjectProperty("properties").remove("virtualMachine")));
        }
    }

    private Reply put(Call call) {
        Resource wanted = Resources.requested(Kind.NIC, call);
        Optional<Resource> existing = resources.find(Kind.NIC, call);
        existing.ifPresent(operations::checkIdle);
        if (call.request()
                .header("If-Match")
                .filter(etag ->
                        !etag.equals(existing.map(nic -> nic.text("/etag")).orElse("")))
                .isPresent()) {
            throw new ArmError(412, "PreconditionFailed", "Precondition failed.");
        }
        JsonNode subnet = checkReferences(wanted);
        Optional<Resource> publicIp = Optional.of(wanted.text(PUBLIC_IP))
                .filter(id -> !id.isEmpty())
                .map(id -> publicIps.usableBy(wanted, id));
        String address = existing.filter(nic -> nic.text(IP + "/subnet/id")
                        .equalsIgnoreCase(subnet.path("id").asText()))
                .map(nic -> nic.text(IP + "/privateIPAddress"))
                .orElseGet(() -> networks.freeAddress(subnet));

        Resource before = existing.orElse(wanted);
        String configuration = wanted.id() + "/ipConfigurations/" + wanted.text("/properties/ipConfigurations/0/name");
        Resource after = wanted.edit(copy -> {
            copy.withObject("/properties/ipConfigurations/0").put("id", configuration);
            copy.withObject(IP).put("privateIPAddress", address);
            copy.withObjectProperty("properties").remove("virtualMachine");
            existing.map(nic -> nic.text(VM))
                    .filter(vm -> !vm.isEmpty())
                    .ifPresent(
                            vm -> copy.withObject("/properties/virtualMachine").put("id", vm));
        });
        existing.ifPresent(nic -> publicIps.release(nic.text(PUBLIC_IP), false));
        publicIp.ifPresent(ip -> publicIps.attach(ip, configuration));
        Resource nic = new Resource(Kind.NIC, after.document(), before.created(), before.notes()).in("Updating");
        Operations.Work work = operations.start(
                nic,
                call.now(),
                site.settings().get(AzureSettings.NETWORK_TIME),
                Failure.wantedBy(call).orElse(null));
        return operations.written(work, call, existing.isPresent());
    }

    /** Returns the subnet. */
    private JsonNode checkReferences(Resource nic) {
        String subnetId = nic.text(IP + "/subnet/id");
        if (subnetId.isEmpty()) {
            throw new ArmError(
                    400, "SubnetIsRequired", "Subnet reference is required for ipconfiguration " + nic.id() + ".");
        }
        JsonNode subnet = networks.child(Kind.NETWORK, "subnets", subnetId, nic);
        String group = nic.text("/properties/networkSecurityGroup/id");
        if (!group.isEmpty() && resources.find(Kind.SECURITY_GROUP, group).isEmpty()) {
            throw Networks.badReference(group, nic);
        }
        pools(nic.document()).forEach(pool -> networks.child(Kind.LOAD_BALANCER, "backendAddressPools", pool, nic));
        if (networks.isBusy(subnetId)) {
            throw Networks.notProvisioned(subnetId, nic, "Updating");
        }
        return subnet;
    }

    /** Refuses a NIC that any VM but this one has, or has reserved. */
    private void checkFree(Resource nic, String vm, Instant now) {
        if (!nic.text(VM).isEmpty() && !nic.text(VM).equalsIgnoreCase(vm)) {
            throw new ArmError(
                    400,
                    "NicInUse",
                    "Network Interface " + nic.id() + " is used by existing resource " + nic.text(VM)
                            + ". In order to delete the network interface, it must be dissociated from the resource. To learn more, see aka.ms/deletenic.");
        }
        String holder = nic.note(RESERVED_FOR);
        if (!holder.isEmpty()
                && !holder.equalsIgnoreCase(vm)
                && now.isBefore(Instant.parse(nic.note(RESERVED_UNTIL)))) {
            long seconds = site.settings().get(AzureSettings.NIC_RESERVATION).toSeconds();
            throw new ArmError(
                    400,
                    "NicReservedForAnotherVm",
                    "Nic(s) in request is reserved for another Virtual Machine for " + seconds
                            + " seconds. Please provide another nic(s) or retry after " + seconds
                            + " seconds. Reserved VM: " + holder);
        }
    }

    private void remove(Resource nic, boolean withPublicIp) {
        resources.remove(nic);
        publicIps.release(nic.text(PUBLIC_IP), withPublicIp);
    }
}
