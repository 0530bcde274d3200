package io.muster.provisioning.attempts;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Instance;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.text.Durations;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.machines.ListResult;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.DirectRead;
import io.muster.provisioning.observing.LostInstances;
import io.muster.provisioning.observing.Poller;
import io.muster.provisioning.pacing.Pace;
import io.muster.provisioning.volumes.AttachStep;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Waits for an accepted instance to run, and gives it the rest of what was asked for, or of what a changed spec asks for. */
public record BuildStep(
        InstantSource clock,
        Pace pace,
        CloudCalls calls,
        Reports reports,
        Poller poller,
        LostInstances lost,
        AttachStep attachStep) {

    private static final class Notes {
        /** The setback that the cloud was last asked to repair. */
        long repaired;

        /** The instance, once it has everything but its kept volumes. */
        @Nullable
        Instance finished;
    }

    public void advance(TrackedMachine machine) {
        Instance finished = notes(machine).finished;
        // After a failure the instance is looked at again, since it may be what went wrong.
        if (finished != null && machine.state().trouble() == null) {
            attach(machine, finished);
            return;
        }
        notes(machine).finished = null;
        ListResult result = machine.listResult();
        if (result == null) {
            poller.await(machine);
            return;
        }
        if (!pace.upkeep().enter(machine)) {
            return;
        }
        machine.dropListResult();
        Optional<Sighting> listed = result.of(machine.attempt());
        if (result.error() != null) {
            reports.fail(machine, Activity.OBSERVE, result.error(), Outcome.EXISTS);
        } else if (listed.isPresent() && !failedWithoutReason(listed.get())) {
            judge(machine, listed.get());
        } else if (listed.isPresent()
                || machine.wasSeen()
                || !result.takenAt().isBefore(machine.attempt().settledAt())) {
            lookCloser(machine);
        } else {
            // Not visible yet: lists lag behind creates.
            poller.await(machine);
        }
    }

    /** Some clouds list a server that no host took without its fault. */
    private static boolean failedWithoutReason(Sighting sighting) {
        return sighting.condition() == Sighting.Condition.FAILED && sighting.fault() == null;
    }

    private void lookCloser(TrackedMachine machine) {
        calls.callAbout(
                machine,
                Operation.OBSERVE,
                Cloud::find,
                found -> found.ifPresentOrElse(sighting -> judge(machine, sighting), () -> vanished(machine)),
                failure -> reports.fail(machine, Activity.OBSERVE, failure.error(), Outcome.EXISTS));
    }

    private void vanished(TrackedMachine machine) {
        if (machine.state().isIn(Stage::isInService)) {
            lost.lose(machine, new DirectRead(Optional.empty(), null));
        } else {
            broke(machine, Finding.INSTANCE_VANISHED.error(Operation.CREATE, "The instance vanished before it ran."));
        }
    }

    private void judge(TrackedMachine machine, Sighting sighting) {
        machine.markSeen();
        Stage stage = machine.attempt().stage();
        if (stage.isChanging() && !sighting.exists()) {
            lost.lose(machine, new DirectRead(Optional.of(sighting), null));
        } else if (stage == Stage.CHECKING) {
            checkReacquire(machine);
        } else if (stage == Stage.BUILDING || stage == Stage.UPDATING) {
            build(machine, sighting);
        }
        // In any other stage, a request has overtaken the list.
    }

    private void checkReacquire(TrackedMachine machine) {
        Order order = machine.state().order();
        String token = machine.attempt().token();
        calls.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> {
                    cloud.namedNodes()
                            .orElseThrow(CloudException.cannot("hand an instance back"))
                            .checkReacquire(job, order.spec());
                    return new Report.ReacquireStarted(order.revision(), token);
                },
                started -> reports.report(machine, started),
                failure -> {
                    if (machine.state().order().equals(order)) {
                        reports.fail(machine, Activity.FINISH, failure.error(), Outcome.EXISTS);
                    }
                });
    }

    private void build(TrackedMachine machine, Sighting sighting) {
        switch (sighting.condition()) {
            case RUNNING -> finish(machine, sighting, Activity.FINISH);
            case INCOMPLETE -> assemble(machine, sighting);
            case STARTING, IDLE, STOPPED, SWITCHING, UNREACHABLE -> keepWaiting(machine, sighting);
            case FAILED, UNRECOGNISED -> broke(machine, faultOr(sighting, Finding.UNEXPECTED_STATE));
            case GONE -> broke(machine, faultOr(sighting, Finding.INSTANCE_VANISHED));
        }
    }

    /** A fault is repaired only when the classifier has said to retry, and once for each time that it has. */
    private void assemble(TrackedMachine machine, Sighting sighting) {
        Trouble setback = machine.state().setback();
        if (sighting.fault() != null && (setback == null || setback.id() == notes(machine).repaired)) {
            reports.fail(machine, Activity.ASSEMBLE, sighting.fault(), Outcome.EXISTS);
            return;
        }
        if (setback != null) {
            notes(machine).repaired = setback.id();
        }
        finish(machine, sighting, Activity.ASSEMBLE);
    }

    private void finish(TrackedMachine machine, Sighting sighting, Activity during) {
        calls.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> cloud.finish(job, sighting),
                finished -> finished.ifPresentOrElse(
                        instance -> attach(machine, instance), () -> keepWaiting(machine, sighting)),
                failure -> reports.fail(machine, during, failure.error(), Outcome.EXISTS));
    }

    private void attach(TrackedMachine machine, Instance finished) {
        boolean done = !machine.state().isIn(Stage.BUILDING::equals) || attachStep.isDone(machine, finished);
        notes(machine).finished = done ? null : finished;
        if (done) {
            reports.report(
                    machine, new Report.ProvisionSucceeded(machine.attempt().token(), finished));
        }
    }

    private void keepWaiting(TrackedMachine machine, Sighting sighting) {
        Attempt attempt = machine.attempt();
        if (!clock.instant().isBefore(attempt.buildDeadline())) {
            String message = "The instance is still " + sighting.instance().state() + " after "
                    + Durations.format(attempt.patience().buildTimeout()) + ".";
            broke(machine, Finding.BUILD_TIMED_OUT.error(Operation.CREATE, message));
        } else if (machine.state().snag() != null || (attempt.stage() == Stage.UPDATING && isNews(sighting, attempt))) {
            reports.report(
                    machine,
                    new Report.DriftObserved(
                            attempt.token(), sighting.instance(), attempt.warnings(), attempt.labels()));
        } else {
            poller.await(machine);
        }
    }

    /** Whether a further change is possible depends on the instance's state, so the log must have the latest. */
    private static boolean isNews(Sighting sighting, Attempt attempt) {
        return !Objects.equals(
                sighting.instance().state(), requireNonNull(attempt.instance()).state());
    }

    private void broke(TrackedMachine machine, CloudError error) {
        reports.fail(machine, Activity.BUILD, error, Outcome.EXISTS);
    }

    private static CloudError faultOr(Sighting sighting, Finding finding) {
        return sighting.fault() != null
                ? sighting.fault()
                : finding.error(
                        Operation.CREATE,
                        "The instance went to state " + sighting.instance().state()
                                + ", and the cloud gives no reason.");
    }

    private static Notes notes(TrackedMachine machine) {
        return machine.notes(Notes.class, Notes::new);
    }
}
