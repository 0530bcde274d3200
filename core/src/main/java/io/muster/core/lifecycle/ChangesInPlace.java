package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Activity;
import io.muster.core.event.Failure;
import io.muster.core.event.Outcome;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Refit;
import java.util.List;

/** The part of {@link Fold} that has a provisioned instance follow a new spec, or a stop, start or reboot. No failure of that costs the instance. */
final class ChangesInPlace {
    private ChangesInPlace() {}

    /** Starts whatever a RUNNING instance has still to follow, even if that has failed before. A command goes first. */
    static void start(Draft machine) {
        Attempt running = requireNonNull(machine.attempt);
        Adjustment adjustment = Adjustment.of(running, machine.order, machine.volumes);
        if (running.power().pending() != null) {
            machine.enter(Stage.POWERING);
            machine.forgive();
        } else if (adjustment.isDue()) {
            machine.attempt = adjustment.setsGroups() ? running.doubtingGroups() : running;
            machine.enter(Stage.ADJUSTING);
            machine.forgive();
        } else if (!running.power().off()) {
            startRefit(machine);
        }
    }

    /** A change that is under way has succeeded. */
    static void succeed(Draft machine) {
        machine.enter(Stage.RUNNING);
        machine.forgive();
        machine.urged = false;
        start(machine);
    }

    /** A change that is under way ends, with its failure as the machine's setback. */
    static void giveUp(Draft machine) {
        Attempt attempt = requireNonNull(machine.attempt);
        boolean wasPowering = machine.isIn(Stage.POWERING);
        machine.attempt = wasPowering ? attempt.with(attempt.power().wanting(null)) : attempt;
        machine.enter(Stage.RUNNING);
    }

    /** A refit is not interrupted, and a lost instance gets the command if it shows again. */
    static void power(Draft machine, PowerAction action) {
        Attempt attempt = machine.attempt;
        if (attempt != null && (attempt.stage().isInService() || attempt.stage().isLost())) {
            machine.attempt = attempt.with(attempt.power().wanting(action));
            if (machine.isIn(Stage.RUNNING, Stage.POWERING, Stage.ADJUSTING)) {
                machine.enter(Stage.RUNNING);
                start(machine);
            }
        }
    }

    /** Starts a refit if only the cloud's own key differs, and the cloud can follow it. */
    private static void startRefit(Draft machine) {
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
        if (machine.isIn(Stage.POWERING)) {
            return;
        }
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
    static void fail(Draft machine, Failure failure) {
        Activity during = failure.during();
        if (machine.isIn(Stage.POWERING, Stage.ADJUSTING)) {
            Attempt attempt = requireNonNull(machine.attempt);
            machine.attempt =
                    attempt.with(attempt.power().wanting(attempt.power().pending()));
            // A reboot that may have happened is not sent again.
            if (during == Activity.WAIT || (during == Activity.REBOOT && failure.outcome() == Outcome.UNKNOWN)) {
                giveUp(machine);
            }
            return;
        }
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
