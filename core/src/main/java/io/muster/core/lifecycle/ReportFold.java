package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Activity;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Report;
import java.util.function.Predicate;

/** The part of {@link Fold} for provisioners' reports. */
record ReportFold(Draft machine, long sequence) implements Report.Visitor<Boolean> {
    @Override
    public Boolean visit(Report.AttemptStarted started) {
        return open(machine, started.revision(), Attempt.opened(started, machine.order.spec(), machine.now));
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
        return FailureFold.apply(machine, new Trouble(sequence, machine.now, failed.failure(), null), failed);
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
        machine.over = machine.order.destroy() && machine.attempt == null;
        return machine.over;
    }

    @Override
    public Boolean visit(Report.MachineForgotten forgotten) {
        machine.over = machine.order.forget() != null && machine.attempt == null;
        return machine.over;
    }

    @Override
    public Boolean visit(Report.SizesChosen chosen) {
        machine.sizes = chosen.sizes();
        return mayStart(machine, chosen.revision());
    }

    @Override
    public Boolean visit(Report.AdoptionStarted started) {
        return open(machine, started.revision(), Attempt.adopting(started, machine.now));
    }

    @Override
    public Boolean visit(Report.RebootStarted started) {
        return isAbout(machine, started.token()) && new InServiceFold(machine).rebootStarted();
    }

    @Override
    public Boolean visit(Report.PowerChanged changed) {
        return isAbout(machine, changed.token()) && new InServiceFold(machine).powerChanged(changed);
    }

    @Override
    public Boolean visit(Report.InstanceAdjusted adjusted) {
        return isAbout(machine, adjusted.token()) && new InServiceFold(machine).adjusted(adjusted);
    }

    @Override
    public Boolean visit(Report.ReadinessObserved observed) {
        return isAbout(machine, observed.token()) && new InServiceFold(machine).readinessObserved(observed);
    }

    @Override
    public Boolean visit(Report.VolumeStarted started) {
        return isAbout(machine, started.attempt()) && new VolumeFold(machine).start(started);
    }

    @Override
    public Boolean visit(Report.VolumeObserved observed) {
        return new VolumeFold(machine).observe(observed);
    }

    @Override
    public Boolean visit(Report.VolumeFailed failed) {
        return new VolumeFold(machine).fail(failed.token(), new Trouble(sequence, machine.now, failed.failure(), null));
    }

    @Override
    public Boolean visit(Report.VolumeGone gone) {
        return new VolumeFold(machine).remove(gone.token());
    }

    static boolean isAbout(Draft machine, String token) {
        return machine.attempt != null && machine.attempt.token().equals(token);
    }

    static boolean mayStart(Draft machine, int revision) {
        Verdict verdict = machine.setback == null ? null : machine.setback.verdict();
        return machine.attempt == null
                && !machine.order.ends()
                && machine.order.revision() == revision
                && !(verdict instanceof Verdict.Abandon || verdict instanceof Verdict.Skip);
    }

    private static boolean open(Draft machine, int revision, Attempt attempt) {
        if (!mayStart(machine, revision)) {
            return false;
        }
        machine.attempt = attempt;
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
        if (!machine.isIn(Stage.BUILDING, Stage.ADOPTING, Stage.UPDATING)) {
            return false;
        }
        machine.attempt =
                requireNonNull(machine.attempt).with(succeeded.instance(), true).updatingFrom(null);
        machine.restartChecks();
        ChangesInPlace.succeed(machine);
        return true;
    }

    private static boolean recover(Draft machine, Report.InstanceFound found) {
        if (!machine.isIn(Stage.LOST, Stage.REBUILDING)) {
            return false;
        }
        Attempt lost = requireNonNull(machine.attempt);
        machine.attempt =
                lost.observed(found.instance(), found.warnings(), lost.labels()).wishedAway(null);
        machine.restartChecks();
        ChangesInPlace.succeed(machine);
        return true;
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
        if (machine.isIn(Stage.POWERING) && machine.order.revision() == resumed.revision()) {
            machine.setback = null;
            return true;
        }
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
            case RELEASED -> machine.isIn(Stage.RELEASING);
            // Release 0.1.0 also deleted instances that are now kept, and its log must still be read to the end.
            case DELETED -> !machine.isIn(Stage.OPENED, Stage.UNKNOWN, Stage.BUILDING);
        };
        if (!closes) {
            return false;
        }
        if (reason == Report.Closure.LOST && requireNonNull(machine.attempt).wish() == DeleteReason.REBUILD_PROTECTED) {
            machine.spare();
        }
        if (reason == Report.Closure.RELEASED) {
            new VolumeFold(machine).release(requireNonNull(machine.attempt));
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
        if (machine.isIn(Stage.OPENED, Stage.UNKNOWN, Stage.CONDEMNED, Stage.RELEASING)) {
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
