package io.muster.simulation.invariants;

import io.muster.core.event.Activity;
import io.muster.core.event.Decision;
import io.muster.core.event.Event;
import io.muster.core.event.Failure;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.Placement;
import io.muster.simulation.Installation;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A machine does not fail while one like it runs, unless a lookup shows that its image is gone. Every other error of these clouds passes. */
public final class NeverLostToAPassingError extends Invariant {
    /** For each name, its last failure if a like machine was running then. */
    private final Map<String, Event> spokenFor = new HashMap<>();

    public NeverLostToAPassingError(Installation muster) {
        super(muster);
        muster.log.onEvent((event, after) -> {
            if (event.fact() instanceof Report.ProvisionFailed failed
                    && isPassing(failed.failure(), after.machine())
                    && hasLike(after.machine(), failed.failure().placement(), event.at())) {
                spokenFor.put(event.name(), event);
            } else if (event.fact() instanceof Decision.ProvisionAbandoned abandoned) {
                Event failure = spokenFor.get(event.name());
                require(
                        failure == null || failure.sequence() != abandoned.failure(),
                        () -> "given up after " + failure);
            }
        });
    }

    private static boolean isPassing(Failure failure, Machine machine) {
        boolean making =
                !failure.during().isUpkeep() && failure.during() != Activity.RUN && failure.during() != Activity.WAIT;
        return making
                && machine.order().spec().adopt() == null
                && !machine.isIn(Stage::isInService)
                && !Boolean.FALSE.equals(failure.evidenceOrNone().namesExist());
    }

    private boolean hasLike(Machine machine, Placement placement, Instant failedAt) {
        return muster.log.machines().stream()
                .filter(other -> other.isIn(Stage.RUNNING::equals)
                        && other.attempt().traits() == null
                        && other.attempt().since().isBefore(failedAt))
                .filter(other -> other.account().equals(machine.account())
                        && other.activeSpec()
                                .build()
                                .equals(machine.activeSpec().build())
                        && other.attempt().launch().placement().equals(placement))
                .anyMatch(other -> muster.resources()
                        .anyMatch(
                                each -> each.token.equals(other.attempt().token()) && each.runsAt(muster.world.now())));
    }
}
