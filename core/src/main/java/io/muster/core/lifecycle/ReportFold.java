package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Activity;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Failure;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import java.util.function.Predicate;

/** The part of {@link Fold} for provisioners' reports. */
record ReportFold(Draft machine, long sequence) implements Report.Visitor<Boolean> {
    @Override
    public Boolean visit(Report.AttemptStarted started) {
        return start(machine, started);
    }

    @Override
    public Boolean visit(Report.InstanceCreated created) {
        return isAbout(machine, created.token()) && create(machine, created);
    }

    @Override
    public Boolean visit(Report.ProvisionSucceeded succeeded) {
        return isAbout(machine, succeeded.token()) && succeed(machine, succeeded);
    }

    @Override
    public Boolean visit(Report.ProvisionFailed failed) {
        return fail(machine, new Trouble(sequence, machine.now, failed.failure(), null), failed);
    }

    @Override
    public Boolean visit(Report.ProvisionHeld held) {
        return hold(machine, sequence, held);
    }

    @Override
    public Boolean visit(Report.ProvisionResumed resumed) {
        return resume(machine, resumed);
    }

    @Override
    public Boolean visit(Report.AttemptClosed closed) {
        return isAbout(machine, closed.token()) && close(machine, closed.reason());
    }

    @Override
    public Boolean visit(Report.DriftObserved drift) {
        return isAbout(machine, drift.token()) ? observe(machine, drift) : observeSpared(machine, drift);
    }

    @Override
    public Boolean visit(Report.InstanceFound found) {
        return isAbout(machine, found.token()) && recover(machine, found);
    }

    @Override
    public Boolean visit(Report.ReacquireStarted started) {
        return isAbout(machine, started.token()) && reacquire(machine, started);
    }

    @Override
    public Boolean visit(Report.DeleteStarted started) {
        return true;
    }

    @Override
    public Boolean visit(Report.MachineDestroyed destroyed) {
        machine.destroyed = machine.order.destroy() && machine.attempt == null;
        return machine.destroyed;
    }

    private static boolean isAbout(Draft machine, String token) {
        return machine.attempt != null && machine.attempt.token().equals(token);
    }

    private static boolean mayStart(Draft machine, int revision) {
        Verdict verdict = machine.setback == null ? null : machine.setback.verdict();
        return machine.attempt == null
                && !machine.order.destroy()
                && machine.order.revision() == revision
                && !(verdict instanceof Verdict.Abandon || verdict instanceof Verdict.Skip);
    }

    private static boolean start(Draft machine, Report.AttemptStarted started) {
        if (!mayStart(machine, started.revision())) {
            return false;
        }
        machine.attempt = Attempt.opened(started, machine.order.spec(), machine.now);
        machine.attempts++;
        machine.setback = null;
        return true;
    }

    private static boolean create(Draft machine, Report.InstanceCreated created) {
        if (!machine.isIn(Stage.OPENED, Stage.UNKNOWN)) {
            return false;
        }
        machine.attempt = requireNonNull(machine.attempt).with(created.instance(), created.seen());
        machine.enter(machine.order.destroy() ? Stage.CONDEMNED : Stage.BUILDING);
        machine.setback = null;
        return true;
    }

    private static boolean succeed(Draft machine, Report.ProvisionSucceeded succeeded) {
        if (!machine.isIn(Stage.BUILDING, Stage.UPDATING)) {
            return false;
        }
        machine.attempt =
                requireNonNull(machine.attempt).with(succeeded.instance(), true).updatingFrom(null);
        run(machine);
        return true;
    }

    private static boolean recover(Draft machine, Report.InstanceFound found) {
        if (!machine.isIn(Stage.LOST, Stage.REBUILDING)) {
            return false;
        }
        Attempt lost = requireNonNull(machine.attempt);
        machine.attempt =
                lost.observed(found.instance(), found.warnings(), lost.labels()).wishedAway(null);
        run(machine);
        return true;
    }

    private static void run(Draft machine) {
        machine.enter(Stage.RUNNING);
        machine.forgive();
        machine.urged = false;
        ChangesInPlace.start(machine);
    }

    private static boolean reacquire(Draft machine, Report.ReacquireStarted started) {
        if (!machine.isIn(Stage.CHECKING) || started.revision() != machine.order.revision()) {
            return false;
        }
        machine.attempt = requireNonNull(machine.attempt).wishedAway(DeleteReason.REACQUIRE);
        machine.enter(Stage.CONDEMNED);
        machine.forgive();
        return true;
    }

    private static boolean fail(Draft machine, Trouble trouble, Report.ProvisionFailed failed) {
        Activity during = failed.failure().during();
        boolean overtaken = failed.revision() != machine.order.revision();
        boolean current =
                failed.token() == null ? mayStart(machine, failed.revision()) : isAbout(machine, failed.token());
        boolean aboutFormerSpec = overtaken && (during == Activity.WAIT || machine.isIn(Stage.CHECKING));
        if (!current || aboutFormerSpec || !canFail(machine, during)) {
            return false;
        }
        if (during.isUpkeep()) {
            machine.snag = trouble;
            return true;
        }
        machine.snag = null;
        // A destroyed machine will not be tried again, so there is nothing to decide.
        machine.setback = machine.order.destroy() ? null : trouble;
        if (during == Activity.RUN) {
            machine.enter(Stage.LOST);
        } else if (machine.isIn(Stage.UPDATING, Stage.CHECKING)) {
            ChangesInPlace.fail(machine, during);
        } else if (machine.attempt != null) {
            // A create that says what it has left has nothing more on its way, so there is no settle time to wait out.
            boolean showedItself = during != Activity.WAIT && failed.failure().outcome() == Outcome.EXISTS;
            machine.attempt = machine.attempt.with(machine.attempt.instance(), showedItself);
            machine.enter(stageAfter(machine, failed.failure()));
        }
        return true;
    }

    private static boolean canFail(Draft machine, Activity during) {
        return switch (during) {
            case PREPARE -> machine.attempt == null;
            case CREATE -> machine.isIn(Stage.OPENED, Stage.UNKNOWN);
            case BUILD, ASSEMBLE, FINISH -> machine.isIn(Stage.BUILDING, Stage.UPDATING, Stage.CHECKING);
            case RUN -> machine.isIn(Stage.RUNNING, Stage.UPDATING, Stage.CHECKING);
            case WAIT -> machine.attempt == null || machine.isIn(Stage.BUILDING, Stage.UPDATING, Stage.CHECKING);
            case OBSERVE -> machine.isIn(Stage.UNKNOWN, Stage.BUILDING, Stage.UPDATING, Stage.CHECKING);
            case DELETE -> machine.isIn(Stage.REBUILDING, Stage.CONDEMNED);
        };
    }

    private static Stage stageAfter(Draft machine, Failure failure) {
        // Unknown sticks: that a later call was refused says nothing about the one that got no answer.
        if (failure.during() == Activity.CREATE
                && (failure.outcome() == Outcome.UNKNOWN || machine.isIn(Stage.UNKNOWN))) {
            return Stage.UNKNOWN;
        }
        boolean canGoOn = failure.during() == Activity.ASSEMBLE || failure.during() == Activity.FINISH;
        return canGoOn && !machine.isOutdated() ? Stage.BUILDING : Stage.CONDEMNED;
    }

    private static boolean hold(Draft machine, long sequence, Report.ProvisionHeld held) {
        if (!mayStart(machine, held.revision())) {
            return false;
        }
        Verdict verdict = new Verdict.Suspend(held.diagnosis(), held.hold(), machine.now, held.probeInterval());
        machine.setback = new Trouble(sequence, machine.now, held.failure(), verdict);
        machine.budget = machine.budget.withNothingTried();
        return true;
    }

    private static boolean resume(Draft machine, Report.ProvisionResumed resumed) {
        Trouble setback = machine.setback;
        if (!mayStart(machine, resumed.revision())
                || setback == null
                || !(setback.verdict() instanceof Verdict.Suspend suspend)) {
            return false;
        }
        machine.setback = setback.answered(new Verdict.Retry(suspend.diagnosis(), machine.now, resumed.placement()));
        machine.obstacle = null;
        return true;
    }

    private static boolean close(Draft machine, Report.Closure reason) {
        boolean closes = switch (reason) {
            case NEVER_SENT -> machine.isIn(Stage.OPENED);
            case NO_TRACE -> machine.isIn(Stage.UNKNOWN);
            case REFUSED -> machine.isIn(Stage.CONDEMNED);
            case LOST -> machine.isIn(Stage.REBUILDING);
            // Release 0.1.0 also deleted instances that are now kept, and its log must still be read to the end.
            case DELETED -> !machine.isIn(Stage.OPENED, Stage.UNKNOWN, Stage.BUILDING);
        };
        if (!closes) {
            return false;
        }
        if (reason == Report.Closure.LOST && requireNonNull(machine.attempt).wish() == DeleteReason.REBUILD_PROTECTED) {
            machine.spare();
        }
        // What went wrong with an old spec says nothing about the new one, unless it is that the instance was lost.
        boolean vanished = machine.setback != null && machine.setback.failure().during() == Activity.RUN;
        if (requireNonNull(machine.attempt).formerSpec() != null && !vanished) {
            machine.forgive();
        }
        machine.attempt = null;
        machine.snag = null;
        return true;
    }

    private static boolean observe(Draft machine, Report.DriftObserved drift) {
        if (machine.isIn(Stage.OPENED, Stage.UNKNOWN, Stage.CONDEMNED)) {
            return false;
        }
        machine.attempt = observed(requireNonNull(machine.attempt), drift);
        machine.snag = null;
        return true;
    }

    private static boolean observeSpared(Draft machine, Report.DriftObserved drift) {
        Predicate<Attempt> meant = attempt -> attempt.token().equals(drift.token());
        machine.spared = machine.spared.stream()
                .map(attempt -> meant.test(attempt) ? observed(attempt, drift) : attempt)
                .toList();
        return machine.spared.stream().anyMatch(meant);
    }

    private static Attempt observed(Attempt attempt, Report.DriftObserved drift) {
        return attempt.observed(drift.instance(), drift.warnings(), drift.labels());
    }
}
