package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.spec.PowerAction;
import java.util.List;
import java.util.Set;

/** The part of {@link Fold} for reports on what has been done to a provisioned instance, and on its ready check. */
record InServiceFold(Draft machine) {

    boolean rebootStarted() {
        Power power = attempt().power();
        machine.attempt = attempt().with(new Power(power.off(), power.pending(), true));
        return isPending(PowerAction.REBOOT);
    }

    boolean powerChanged(Report.PowerChanged changed) {
        if (!isPending(changed.action())) {
            return false;
        }
        List<Warning> others = attempt().warnings().stream()
                .filter(warning ->
                        !Set.of(Warning.NOT_RUNNING, Warning.NOT_STOPPED).contains(warning.kind()))
                .toList();
        machine.attempt = attempt()
                .observed(changed.instance(), others, attempt().labels())
                .with(new Power(changed.action() == PowerAction.STOP, null, false));
        machine.restartChecks();
        ChangesInPlace.succeed(machine);
        return true;
    }

    /** What the instance now has is true even if a request has overtaken the report. */
    boolean adjusted(Report.InstanceAdjusted adjusted) {
        machine.attempt = attempt().adjustedTo(adjusted.securityGroups(), adjusted.volumes(), machine.order.spec());
        if (machine.isIn(Stage.ADJUSTING, Stage.RUNNING)) {
            ChangesInPlace.succeed(machine);
        }
        return machine.isIn(Stage::isInService);
    }

    boolean readinessObserved(Report.ReadinessObserved observed) {
        Readiness known = attempt().readiness();
        machine.attempt = attempt().with(known.observed(observed.problem()));
        return machine.isIn(Stage::isInService) && observed.checkedSince().equals(known.since());
    }

    private boolean isPending(PowerAction action) {
        return machine.isIn(Stage.POWERING) && attempt().power().pending() == action;
    }

    private Attempt attempt() {
        return requireNonNull(machine.attempt);
    }
}
