package io.muster.simulation.invariants;

import io.muster.core.api.MachineStatus;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.KeptVolume;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.simulation.Installation;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** While a trouble lasts no step is overdue, and once it is mended every machine comes to rest, though nobody tells Muster. */
public final class NeverStuck extends Invariant {

    /** The longest probe interval, a settle time and a build, several times over. */
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    public NeverStuck(Installation muster) {
        super(muster);
    }

    public void nothingIsOverdue() {
        for (Machine machine : muster.log.machines()) {
            MachineStatus status = muster.log.status(machine.name());
            require(
                    status.warnings().stream()
                            .noneMatch(warning -> warning.kind().equals(Warning.OVERDUE)),
                    status::toString);
        }
    }

    /** Sends a request again each second, until it is accepted. */
    public void isAcceptedSoon(BooleanSupplier request) {
        require(muster.runUntil(Duration.ofMinutes(5), request), () -> "a request is never accepted");
    }

    public void allComeToRest() {
        allComeToRest(() -> {});
    }

    /** {@code meanwhile} runs once a second. */
    public void allComeToRest(Runnable meanwhile) {
        boolean rests = muster.runUntil(PATIENCE, () -> {
            meanwhile.run();
            return muster.services.areInStep() && restless().isEmpty();
        });
        require(
                rests,
                () -> "not at rest: "
                        + restless().stream().map(muster.log::status).toList());
    }

    public void allAre(Phase phase, Predicate<Machine> which) {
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
                        || machine.isIn(stage -> stage != Stage.RUNNING && stage != Stage.LOST)
                        || machine.volumes().stream().anyMatch(KeptVolume::needsUpkeep))
                .map(Machine::name)
                .toList();
    }
}
