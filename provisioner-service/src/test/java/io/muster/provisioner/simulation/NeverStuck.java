package io.muster.provisioner.simulation;

import io.muster.core.api.MachineStatus;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** While a trouble lasts no step is overdue, and once it is mended every machine comes to rest, though nobody tells Muster. */
final class NeverStuck extends Invariant {

    /** The longest probe interval, a settle time and a build, several times over. */
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    NeverStuck(Installation muster) {
        super(muster);
    }

    void nothingIsOverdue() {
        for (Machine machine : muster.log.machines()) {
            MachineStatus status = muster.log.status(machine.name());
            require(
                    status.warnings().stream()
                            .noneMatch(warning -> warning.kind().equals(Warning.OVERDUE)),
                    status::toString);
        }
    }

    void allComeToRest() {
        boolean rests =
                muster.runUntil(PATIENCE, () -> muster.isInStep() && restless().isEmpty());
        require(
                rests,
                () -> "not at rest: "
                        + restless().stream().map(muster.log::status).toList());
    }

    void allAre(Phase phase, Predicate<Machine> which) {
        allComeToRest();
        for (Machine machine : muster.log.machines()) {
            require(
                    !which.test(machine) || machine.phase() == phase,
                    () -> "not " + phase.id() + ": " + muster.log.status(machine.name()));
        }
    }

    private List<String> restless() {
        return muster.log.machines().stream()
                .filter(machine -> !machine.phase().isAtRest()
                        || machine.isIn(stage -> stage != Stage.RUNNING && stage != Stage.LOST))
                .map(Machine::name)
                .toList();
    }
}
