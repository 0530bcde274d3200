package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Activity;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Refit;
import java.util.List;

/** The part of {@link Fold} that has a provisioned instance follow a new spec. No failure of that costs the instance. */
final class ChangesInPlace {
    private ChangesInPlace() {}

    /** Starts a change, or one that has failed again, if only the cloud's own key differs and the cloud can follow it. */
    static void start(Draft machine) {
        Attempt running = requireNonNull(machine.attempt);
        MachineSpec from = running.lastGoodSpec() != null ? running.lastGoodSpec() : running.formerSpec();
        Refit refit = from == null ? Refit.NONE : refit(running, from, machine.order.spec());
        if (refit == Refit.RECONFIGURE) {
            machine.attempt = running.madeFrom(null).updatingFrom(from);
            machine.enter(Stage.UPDATING);
            machine.forgive();
        } else if (refit == Refit.REACQUIRE && !machine.order.spec().protect()) {
            machine.enter(Stage.CHECKING);
            machine.forgive();
        }
    }

    /** For an instance in service whose spec has just changed. */
    static void respecify(Draft machine) {
        if (machine.isIn(Stage.UPDATING)) {
            // A call for the former spec may be under way, so that goes first: until it succeeds, or fails once more.
            machine.forgive();
            return;
        }
        machine.enter(Stage.RUNNING);
        if (requireNonNull(machine.attempt).lastGoodSpec() == null) {
            // A change that failed its check has left the instance as it was.
            machine.forgive();
        }
        start(machine);
    }

    /** The failure is already the machine's setback. */
    static void fail(Draft machine, Activity during) {
        boolean superseded = machine.isIn(Stage.UPDATING) && machine.isOutdated();
        if (superseded || during == Activity.BUILD || during == Activity.WAIT) {
            machine.enter(Stage.RUNNING);
        }
        if (superseded) {
            start(machine);
        }
    }

    private static Refit refit(Attempt running, MachineSpec from, MachineSpec wanted) {
        boolean unfinished = running.lastGoodSpec() != null;
        if (unfinished && running.outdatedKeys(wanted).isEmpty()) {
            return Refit.RECONFIGURE;
        }
        List<String> keys = running.madeFrom(from).outdatedKeys(wanted);
        // With no difference left, what a failed change has done so far is still to be undone.
        return keys.equals(List.of(wanted.cloud().id())) || (unfinished && keys.isEmpty())
                ? wanted.build()
                        .options()
                        .refitFrom(
                                from.build().options(),
                                requireNonNull(running.instance()).state())
                : Refit.NONE;
    }
}
