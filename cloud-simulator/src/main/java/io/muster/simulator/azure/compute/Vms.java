package io.muster.simulator.azure.compute;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.Failure;
import io.muster.simulator.azure.arm.Ids;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.azure.network.Nics;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A VM's life. Its instance view is all that shows its power state, and why it failed. */
public final class Vms {
    static final String NIC = "/properties/networkProfile/networkInterfaces/0";

    private static final String POWER = "power";
    private static final String POWER_AT_END = "powerAtEnd";
    static final String RUNNING = "running";
    static final String MARKED = "markedForDeletion";

    private final Site site;
    private final Resources resources;
    private final Operations operations;
    private final Nics nics;
    private final Disks disks;
    private final Outcomes outcomes;

    public Vms(Site site, Resources resources, Operations operations, Nics nics, Disks disks, Outcomes outcomes) {
        this.site = site;
        this.resources = resources;
        this.operations = operations;
        this.nics = nics;
        this.disks = disks;
        this.outcomes = outcomes;
        operations.onEnd(Kind.VM, (vm, work) -> {
            if (work.deletes() && work.failure() == null) {
                remove(vm, false);
            } else {
                resources.put(
                        showing(vm, work.deletes() ? power(vm) : vm.note(POWER_AT_END), work.failure(), work.end()));
            }
        });
    }

    /** Empty for a VM that has never had a host. */
    public static String power(Resource vm) {
        return vm.note(POWER);
    }

    /** Refuses an operation on a VM that is being deleted. */
    static void checkNotMarked(Resource vm, String operation) {
        if (!vm.note(MARKED).isEmpty()) {
            throw notAllowed(
                    vm,
                    operation,
                    "the VM is marked for deletion. You can only retry the Delete operation (or wait for an ongoing one to complete)");
        }
    }

    static ArmError notAllowed(Resource vm, String operation, String reason) {
        return new ArmError(
                409,
                "OperationNotAllowed",
                "Operation '" + operation + "' is not allowed on VM '" + vm.name() + "' since " + reason + ".");
    }

    /** The VM that the call names, if it can take an operation now. */
    Resource idle(Call call, String operation) {
        Resource vm = resources.named(Kind.VM, call);
        checkNotMarked(vm, operation);
        if (operations.running(vm).isPresent()) {
            throw notAllowed(vm, operation, "another operation is in progress");
        }
        return vm;
    }

    Operations.Work create(Resource admitted, Resource nic, Call call) {
        return build(withParts(admitted, nic, call.now()).in("Creating"), call);
    }

    Resource withParts(Resource admitted, Resource nic, Instant now) {
        nics.attach(nic, admitted);
        return disks.createFor(admitted)
                .edit(copy -> copy.withObjectProperty("properties")
                        .put("vmId", site.newUuid())
                        .put("timeCreated", now.toString()));
    }

    /** Accepts an operation that shows the power state {@code during}. One that fails leaves the state as it was. */
    Reply change(Resource vm, String during, String after, Optional<Failure> failure, Call call) {
        Resource changing = showing(vm.in("Updating"), during, null, call.now())
                .withNote(POWER_AT_END, failure.isEmpty() ? after : power(vm));
        Duration length = site.settings().get(AzureSettings.UPDATE_TIME);
        return operations.accepted(operations.start(changing, call.now(), length, failure.orElse(null)), call);
    }

    /** Runs provisioning, for the first time or again. */
    Operations.Work build(Resource vm, Call call) {
        Outcomes.Outcome outcome = outcomes.next(vm, nic(vm), call);
        boolean runs = power(vm).equals(RUNNING);
        Resource building = showing(vm, runs ? RUNNING : "starting", null, call.now())
                .withNote(POWER_AT_END, runs || outcome.comesUp() ? RUNNING : "");
        return operations.start(building, call.now(), site.settings().get(AzureSettings.BUILD_TIME), outcome.failure());
    }

    /** Brings the instance view into line with a delete that has begun. */
    void showDelete(Resource vm, Instant now) {
        if (vm.state().equals("Deleting")) {
            resources.put(showing(vm, power(vm), null, now));
        }
    }

    public String remove(Resource vm, boolean keepParts) {
        resources.remove(vm);
        disks.release(vm, keepParts);
        nics.release(
                nic(vm), !keepParts && vm.text(NIC + "/properties/deleteOption").equalsIgnoreCase("Delete"));
        return vm.id();
    }

    public String force(Resource vm, String state, String power, Instant now) {
        operations.cancel(vm, now);
        return resources.put(showing(vm.in(state), power, null, now)).id();
    }

    private Resource nic(Resource vm) {
        return resources.find(Kind.NIC, vm.text(NIC + "/id")).orElseThrow();
    }

    private static Resource showing(Resource vm, String power, @Nullable Failure failure, Instant at) {
        String state = Ids.key(vm.state());
        return vm.withNote(POWER, power).edit(copy -> {
            ArrayNode statuses = copy.withObject("/properties/instanceView").putArray("statuses");
            ObjectNode provisioning = statuses.addObject()
                    .put("code", "ProvisioningState/" + state + (failure == null ? "" : "/" + failure.code()))
                    .put("level", failure == null ? "Info" : "Error")
                    .put("displayStatus", "Provisioning " + state)
                    .put("time", at.toString());
            if (failure != null) {
                provisioning.put("message", failure.message());
            }
            if (!power.isEmpty()) {
                statuses.addObject()
                        .put("code", "PowerState/" + power)
                        .put("level", "Info")
                        .put("displayStatus", "VM " + power);
            }
        });
    }
}
