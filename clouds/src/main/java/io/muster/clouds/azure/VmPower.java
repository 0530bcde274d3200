package io.muster.clouds.azure;

import io.muster.clouds.common.calls.Call;
import io.muster.core.diagnosis.Operation;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Sighting;
import java.util.List;
import java.util.Optional;

/** A stop deallocates, since a VM that is only powered off is still billed. A start then needs a host, and may get none. */
record VmPower(Arm arm, Writes writes, MachineBuilder builder) implements PowerControl {
    @Override
    public void send(Job job, PowerAction action, Sighting seen) {
        Marks marks = Marks.of(arm.account(), job);
        Operation operation = action == PowerAction.START ? Operation.CREATE : Operation.CONFIGURE;
        // The sighting may be a list's. By now another VM may have the name, unless that holds the attempt's token.
        if (marks.isAdopted()) {
            marks.requireVm(arm, operation);
        }
        Part vm = marks.part(Part.Kind.VM);
        String verb = switch (action) {
            case STOP -> "deallocate";
            case START -> "start";
            case REBOOT -> "restart";
        };
        writes.send(vm, Call.of(operation, "POST", vm.action(arm, verb)));
    }

    @Override
    public Optional<Sighting> read(Job job) {
        Part vm = Marks.of(arm.account(), job).part(Part.Kind.VM);
        // Until the operation has ended, the instance view may still tell of the one before. So this is asked first.
        boolean underWay = writes.isRunning(vm);
        AttemptResources found = builder.read(job, Operation.OBSERVE);
        if (found.resources().isEmpty()) {
            return Optional.empty();
        }
        Sighting sighting = found.as(found.conditionInService(), null);
        if (!sighting.exists()) {
            return Optional.of(sighting);
        } else if (underWay) {
            return Optional.of(found.as(Sighting.Condition.SWITCHING, null));
        }
        return Optional.of(MachineBuilder.failureOfVm(job, found)
                .or(() -> writes.failure(vm, List.of()))
                .filter(any -> sighting.condition() != Sighting.Condition.RUNNING)
                .map(sighting::withFault)
                .orElse(sighting));
    }
}
