package io.muster.simulator.azure.compute;

import io.muster.simulator.azure.arm.ArmError;
import io.muster.simulator.azure.arm.FrontDoor;
import io.muster.simulator.azure.arm.Kind;
import io.muster.simulator.azure.arm.Operations;
import io.muster.simulator.azure.arm.Resource;
import io.muster.simulator.azure.arm.Resources;
import io.muster.simulator.azure.network.Nics;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.http.Reply;
import java.util.List;
import java.util.Optional;

/** Writes to VMs. The name is the key: a PUT creates, or else updates whatever has that name. */
public record VmApi(Resources resources, Operations operations, Vms vms, Admission admission, Nics nics, Disks disks) {

    private static final List<String> FIXED = List.of(
            "/zones",
            "/properties/osProfile/computerName",
            "/properties/osProfile/adminUsername",
            "/properties/osProfile/linuxConfiguration/ssh");

    public void register(FrontDoor door) {
        Kind kind = Kind.VM;
        door.add("PUT", kind.route(), kind.operation("put"), this::put);
        door.add("POST", kind.route() + "/reapply", kind.operation("reapply"), this::reapply);
        door.add("DELETE", kind.route(), kind.operation("delete"), this::delete);
        door.add(
                "GET",
                kind.route() + "/instanceView",
                kind.operation("show"),
                call -> Reply.ok(resources.named(kind, call).document().at("/properties/instanceView")));
    }

    private Reply put(Call call) {
        Resource wanted = Resources.requested(Kind.VM, call);
        Optional<Resource> existing = resources.find(Kind.VM, call);
        if (existing.isPresent()) {
            return update(existing.get(), wanted, call);
        }
        if (wanted.text(Vms.NIC + "/id").isEmpty()) {
            throw ArmError.invalid("Required parameter 'networkProfile' is missing (null).");
        }
        Resource nic = nics.reserve(wanted.text(Vms.NIC + "/id"), wanted, call.now());
        return operations.written(vms.create(admission.admit(wanted), nic, call), call, false);
    }

    private Reply update(Resource vm, Resource wanted, Call call) {
        if (call.request().header("If-None-Match").orElse("").equals("*")) {
            throw new ArmError(
                    412, "PreconditionFailed", "The condition specified using HTTP conditional header(s) is not met.");
        }
        Vms.checkNotMarked(vm, "update");
        for (String property : FIXED) {
            if (!vm.document().at(property).equals(wanted.document().at(property))) {
                throw cannotChange(property.replaceFirst("^/(properties/)?", "").replace('/', '.'));
            }
        }
        String customData = Admission.customData(wanted);
        if (!customData.isEmpty() && !customData.equals(vm.note(Admission.CUSTOM_DATA))) {
            throw cannotChange("osProfile.customData");
        }
        return operations.written(
                vms.build(
                        disks.keepingOnlyThoseOf(wanted, vm)
                                .withTags(wanted.tags())
                                .in("Updating"),
                        call),
                call,
                true);
    }

    private Reply reapply(Call call) {
        Resource vm = vms.idle(call, "reapply");
        return operations.accepted(vms.build(vm.in("Updating"), call), call);
    }

    private Reply delete(Call call) {
        Reply reply = operations.delete(Kind.VM, call, vm -> {});
        resources
                .find(Kind.VM, call)
                .map(vm -> resources.put(vm.withNote(Vms.MARKED, "yes")))
                .ifPresent(vm -> vms.showDelete(vm, call.now()));
        return reply;
    }

    private static ArmError cannotChange(String property) {
        return new ArmError(409, "PropertyChangeNotAllowed", "Changing property '" + property + "' is not allowed.");
    }
}
