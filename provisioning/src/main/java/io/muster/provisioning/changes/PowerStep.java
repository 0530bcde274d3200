package io.muster.provisioning.changes;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.PowerAction;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.PowerControl;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.holds.Holds;
import io.muster.provisioning.machines.ListResult;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.DirectRead;
import io.muster.provisioning.observing.LostInstances;
import io.muster.provisioning.observing.Poller;
import io.muster.provisioning.observing.WatchStep;
import io.muster.provisioning.pacing.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stops, starts or reboots a provisioned instance. No cloud takes these calls conditionally, so the state is read before and after.
 * A list is reason enough to send a call, and only a direct read to leave one out.
 */
public record PowerStep(
        InstantSource clock,
        Pace pace,
        CloudCalls calls,
        Reports reports,
        Poller poller,
        Holds holds,
        LostInstances lost) {

    /** An instance that is still listed as it was this long after the call is read by itself, for the reason. */
    private static final Duration BETWEEN_READS = Duration.ofSeconds(3);

    private static final class Notes {
        /** The start of the stage that the next three are about. */
        Instant stage = Instant.EPOCH;

        /** When the cloud took the call. */
        @Nullable
        Instant sent;

        /** Whether this worker has announced the reboot, and so knows that it has not been sent. */
        boolean announced;

        Instant waitingSince = Instant.EPOCH;

        /** A call that got no answer, and until when it may still take effect. */
        @Nullable
        PowerAction unanswered;

        Instant unansweredUntil = Instant.EPOCH;
    }

    public void advance(TrackedMachine machine) {
        Notes notes = notes(machine);
        PowerAction action = requireNonNull(machine.attempt().power().pending());
        if (machine.attempt().power().rebootSent() && !notes.announced && notes.sent == null) {
            fail(
                    machine,
                    action,
                    Finding.INTERRUPTED.error(
                            Operation.CONFIGURE,
                            "The provisioner that sent the reboot stopped before it reported on it."),
                    Outcome.UNKNOWN);
            return;
        }
        ListResult result = machine.listResult();
        if (result == null && !notes.announced) {
            poller.await(machine, notes.sent);
        } else if (pace.upkeep().enter(machine)) {
            machine.dropListResult();
            if (result != null && result.error() != null) {
                cannotSee(machine, action, result.error());
                return;
            }
            Optional.ofNullable(result)
                    .flatMap(listed -> listed.of(machine.attempt()))
                    .filter(sighting -> isEnough(machine, action, sighting))
                    .ifPresentOrElse(sighting -> judge(machine, action, sighting, false), () -> read(machine, action));
        }
    }

    private boolean isEnough(TrackedMachine machine, PowerAction action, Sighting listed) {
        if (!listed.exists()) {
            return false;
        }
        if (isSwitching(listed)) {
            return true;
        }
        boolean arrived = hasArrived(action, listed);
        if (notes(machine).sent == null) {
            return !arrived && action != PowerAction.REBOOT;
        }
        // A list may be older than the reboot.
        return arrived
                ? action != PowerAction.REBOOT
                : clock.instant().isBefore(machine.lastCall().plus(BETWEEN_READS));
    }

    private void read(TrackedMachine machine, PowerAction action) {
        Instant stage = machine.attempt().since();
        calls.callAbout(
                machine,
                Operation.OBSERVE,
                (cloud, job) -> control(cloud).read(job),
                found -> {
                    if (isStill(machine, stage)) {
                        found.filter(Sighting::exists)
                                .ifPresentOrElse(
                                        sighting -> judge(machine, action, sighting, true),
                                        () -> lost.lose(machine, new DirectRead(found, null)));
                    }
                },
                failure -> {
                    if (isStill(machine, stage)) {
                        cannotSee(machine, action, failure.error());
                    }
                });
    }

    private void judge(TrackedMachine machine, PowerAction action, Sighting sighting, boolean direct) {
        Notes notes = notes(machine);
        Attempt attempt = machine.attempt();
        Instant now = clock.instant();
        if (isSwitching(sighting)) {
            keepWaiting(
                    machine, action, notes.waitingSince.plus(attempt.patience().buildTimeout()));
        } else if (hasArrived(action, sighting) && (action != PowerAction.REBOOT || notes.sent != null)) {
            if (notes.unanswered != action && now.isBefore(notes.unansweredUntil)) {
                // The opposite call may still undo this one.
                poller.await(machine, notes.sent);
            } else {
                reports.report(
                        machine,
                        new Report.PowerChanged(attempt.token(), action, WatchStep.instance(attempt, sighting)));
            }
        } else if (notes.sent == null && action == PowerAction.REBOOT && sighting.isOff()) {
            // The cloud would call this a conflict, which Muster waits out, and nothing would end it.
            fail(
                    machine,
                    action,
                    Finding.NOT_RUNNING.error(
                            Operation.CONFIGURE,
                            "The cloud reports the instance as "
                                    + sighting.instance().state() + ", and only one that runs can reboot."),
                    Outcome.NONE);
        } else if (notes.sent == null) {
            send(machine, action, sighting);
        } else if (direct && action == PowerAction.START && sighting.fault() != null) {
            fail(machine, action, sighting.fault(), Outcome.NONE);
        } else {
            keepWaiting(machine, action, notes.sent.plus(attempt.patience().settleTime()));
        }
    }

    private void send(TrackedMachine machine, PowerAction action, Sighting sighting) {
        Notes notes = notes(machine);
        Attempt attempt = machine.attempt();
        if (action == PowerAction.REBOOT && !attempt.power().rebootSent()) {
            notes.announced = true;
            reports.report(machine, new Report.RebootStarted(attempt.token()));
            return;
        }
        if (!pace.upkeep().enter(machine)) {
            return;
        }
        notes.announced = false;
        Machine basis = machine.state();
        calls.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> {
                    control(cloud).send(job, action, sighting);
                    return job;
                },
                accepted -> {
                    if (!isStill(machine, attempt.since())) {
                        return;
                    }
                    notes.sent = clock.instant();
                    if (basis.setback() != null) {
                        reports.report(
                                machine,
                                basis,
                                new Report.ProvisionResumed(basis.order().revision(), null));
                    }
                },
                failure -> {
                    if (failure.outcome() == Outcome.UNKNOWN && action != PowerAction.REBOOT) {
                        notes.unanswered = action;
                        notes.unansweredUntil =
                                clock.instant().plus(attempt.patience().settleTime());
                    }
                    if (isStill(machine, attempt.since())) {
                        fail(machine, action, failure.error(), failure.outcome());
                    }
                });
    }

    private void keepWaiting(TrackedMachine machine, PowerAction action, Instant deadline) {
        if (clock.instant().isBefore(deadline)) {
            poller.await(machine, notes(machine).sent);
        } else {
            fail(
                    machine,
                    action,
                    Finding.CHANGE_TIMED_OUT.error(
                            Operation.CONFIGURE,
                            "The cloud accepted the " + action.id() + ", and has not carried it out."),
                    outcome(machine));
        }
    }

    private void cannotSee(TrackedMachine machine, PowerAction action, CloudError error) {
        fail(machine, action, error, outcome(machine));
    }

    private void fail(TrackedMachine machine, PowerAction action, CloudError error, Outcome outcome) {
        Notes notes = notes(machine);
        notes.sent = null;
        notes.announced = false;
        notes.waitingSince = clock.instant();
        Activity during = Activity.of(action);
        if (!machine.attempt().power().rebootSent()
                && reports.isOldNews(machine, during, reports.withoutSecrets(machine, error))) {
            holds.refused(machine);
        } else {
            reports.report(machine, reports.failure(machine, during, error, outcome));
        }
    }

    private Outcome outcome(TrackedMachine machine) {
        return notes(machine).sent == null ? Outcome.NONE : Outcome.UNKNOWN;
    }

    /** Whether no request has overtaken a call. */
    private static boolean isStill(TrackedMachine machine, Instant stage) {
        return machine.state().isIn(Stage.POWERING::equals)
                && machine.attempt().since().equals(stage);
    }

    private static boolean hasArrived(PowerAction action, Sighting sighting) {
        return sighting.condition()
                == (action == PowerAction.STOP ? Sighting.Condition.STOPPED : Sighting.Condition.RUNNING);
    }

    private static boolean isSwitching(Sighting sighting) {
        return sighting.condition() == Sighting.Condition.SWITCHING
                || sighting.condition() == Sighting.Condition.STARTING;
    }

    private static PowerControl control(Cloud cloud) {
        return cloud.power().orElseThrow(CloudException.cannot("stop or start an instance"));
    }

    private Notes notes(TrackedMachine machine) {
        Notes notes = machine.notes(Notes.class, Notes::new);
        if (!notes.stage.equals(machine.attempt().since())) {
            notes.stage = machine.attempt().since();
            notes.sent = null;
            notes.announced = false;
            notes.waitingSince = clock.instant();
        }
        return notes;
    }
}
