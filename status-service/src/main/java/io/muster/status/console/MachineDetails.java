package io.muster.status.console;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.MachineStatus;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Build;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Volume;
import io.muster.engine.status.LatestStatus;
import java.util.List;

/**
 * What a machine's page shows that its status lacks. A command is offered where it would do something.
 *
 * @param ordinaryVolumes those that go with the instance
 */
public record MachineDetails(boolean canStart, boolean canStop, boolean canReboot, List<Volume> ordinaryVolumes) {
    static MachineDetails of(LatestStatus latest) {
        MachineStatus status = latest.status();
        Machine machine = requireNonNull(latest.journal().machine());
        Build build = machine.activeSpec().build();
        List<Volume> volumes = machine.phase().isOver() ? List.of() : build.volumes();
        Attempt attempt = machine.attempt();
        if (attempt == null
                || !attempt.stage().isInService()
                || attempt.stage().isRefitting()
                || status.hasWarning(Warning.FROZEN)) {
            return new MachineDetails(false, false, false, volumes);
        }
        PowerAction pending = attempt.power().pending();
        boolean settled = pending == null;
        boolean meantOff = settled ? attempt.power().off() : pending == PowerAction.STOP;
        return new MachineDetails(
                meantOff || (settled && status.hasWarning(Warning.NOT_RUNNING)),
                (!meantOff || (settled && status.hasWarning(Warning.NOT_STOPPED)))
                        && build.options().whyNotStoppable().isEmpty(),
                settled && !meantOff,
                volumes);
    }
}
