package io.muster.simulator.azure.compute;

import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.Failure;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.http.Reply;
import java.util.Optional;
import java.util.function.BiFunction;

/** Stops, starts and restarts VMs. A deallocated one has no host, and learns whether it gets one only after its start was accepted. */
public record PowerApi(Vms vms, Outcomes outcomes, Usage usage) {
    private static final String REBOOTS = "reboots";

    public static int reboots(Resource vm) {
        return vm.note(REBOOTS).isEmpty() ? 0 : Integer.parseInt(vm.note(REBOOTS));
    }

    public void register(FrontDoor door) {
        add(
                door,
                "deallocate",
                (vm, call) -> vms.change(vm, "deallocating", "deallocated", Failure.wantedBy(call), call));
        add(door, "powerOff", this::powerOff);
        add(door, "start", this::start);
        add(door, "restart", this::restart);
    }

    private void add(FrontDoor door, String action, BiFunction<Resource, Call, Reply> handler) {
        door.add(
                "POST",
                Kind.VM.route() + "/" + action,
                Kind.VM.operation(action),
                call -> handler.apply(vms.idle(call, action), call));
    }

    private Reply powerOff(Resource vm, Call call) {
        if (!hasHost(vm)) {
            throw Vms.notAllowed(vm, "powerOff", "the VM is either deallocated or marked to be deallocated");
        }
        return vms.change(vm, "stopping", "stopped", Failure.wantedBy(call), call);
    }

    private Reply start(Resource vm, Call call) {
        Optional<Failure> failure = Failure.wantedBy(call);
        if (!hasHost(vm)) {
            usage.checkRoomToStart(Size.of(vm));
            failure = failure.or(() -> outcomes.allocation(vm));
        }
        return vms.change(vm, Vms.power(vm).equals(Vms.RUNNING) ? Vms.RUNNING : "starting", Vms.RUNNING, failure, call);
    }

    /** Only the provisioning state shows that it is under way. */
    private Reply restart(Resource vm, Call call) {
        if (!Vms.power(vm).equals(Vms.RUNNING)) {
            throw new ArmError(
                    409, "OperationNotAllowed", "The operation requires the VM to be running (or set to run).");
        }
        Resource counted = vm.withNote(REBOOTS, Integer.toString(reboots(vm) + 1));
        return vms.change(counted, Vms.RUNNING, Vms.RUNNING, Failure.wantedBy(call), call);
    }

    static boolean hasHost(Resource vm) {
        return !Vms.power(vm).isEmpty() && !Vms.power(vm).equals("deallocated");
    }
}
