package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.text.Durations;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.Sighting;
import java.util.Objects;
import java.util.Optional;

/** Waits for an accepted instance to run, and gives it the rest of what was asked for, or of what a changed spec asks for. */
final class Building {
    private final Bench bench;
    private final Poller poller;
    private final LostInstances lost;

    Building(Bench bench, Poller poller, LostInstances lost) {
        this.lost = lost;
        this.bench = bench;
        this.poller = poller;
    }

    void advance(Tracked machine) {
        Look look = machine.notes().look;
        if (look == null) {
            poller.await(machine);
            return;
        }
        if (!bench.upkeep.enter(machine)) {
            return;
        }
        machine.dropLook();
        Optional<Sighting> listed = look.of(machine.attempt());
        if (look.error() != null) {
            bench.fail(machine, Activity.OBSERVE, look.error(), Outcome.EXISTS);
        } else if (listed.isPresent() && !failedWithoutReason(listed.get())) {
            judge(machine, listed.get());
        } else if (listed.isPresent()
                || machine.wasSeen()
                || !look.takenAt().isBefore(machine.attempt().settledAt())) {
            lookCloser(machine);
        } else {
            // Not visible yet: lists lag behind creates.
            poller.await(machine);
        }
    }

    /** Nova, for one, lists a server that no host took without its fault. */
    private static boolean failedWithoutReason(Sighting sighting) {
        return sighting.condition() == Sighting.Condition.FAILED && sighting.fault() == null;
    }

    private void lookCloser(Tracked machine) {
        bench.callAbout(
                machine,
                Operation.OBSERVE,
                Cloud::find,
                found -> found.ifPresentOrElse(sighting -> judge(machine, sighting), () -> vanished(machine)),
                failure -> bench.fail(machine, Activity.OBSERVE, failure.error(), Outcome.EXISTS));
    }

    private void vanished(Tracked machine) {
        if (machine.machine.isIn(Stage::isInService)) {
            lost.lose(machine, new Trace(Optional.empty(), null));
        } else {
            broke(machine, Finding.INSTANCE_VANISHED.error(Operation.CREATE, "The instance vanished before it ran."));
        }
    }

    private void judge(Tracked machine, Sighting sighting) {
        machine.notes().seen = true;
        Stage stage = machine.attempt().stage();
        if (stage.isChanging() && !sighting.exists()) {
            lost.lose(machine, new Trace(Optional.of(sighting), null));
        } else if (stage == Stage.CHECKING) {
            checkReacquire(machine);
        } else if (stage == Stage.BUILDING || stage == Stage.UPDATING) {
            build(machine, sighting);
        }
        // In any other stage, a request has overtaken the look.
    }

    private void checkReacquire(Tracked machine) {
        Order order = machine.machine.order();
        String token = machine.attempt().token();
        bench.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> {
                    cloud.checkReacquire(job, order.spec());
                    return new Report.ReacquireStarted(order.revision(), token);
                },
                started -> bench.report(machine, started),
                failure -> {
                    if (machine.machine.order().equals(order)) {
                        bench.fail(machine, Activity.FINISH, failure.error(), Outcome.EXISTS);
                    }
                });
    }

    private void build(Tracked machine, Sighting sighting) {
        switch (sighting.condition()) {
            case RUNNING -> finish(machine, sighting, Activity.FINISH);
            case INCOMPLETE -> assemble(machine, sighting);
            case STARTING, IDLE, UNREACHABLE -> keepWaiting(machine, sighting);
            case FAILED, UNRECOGNISED -> broke(machine, faultOr(sighting, Finding.UNEXPECTED_STATE));
            case GONE -> broke(machine, faultOr(sighting, Finding.INSTANCE_VANISHED));
        }
    }

    /** A fault is repaired only when the classifier has said to retry, and once for each time that it has. */
    private void assemble(Tracked machine, Sighting sighting) {
        Trouble setback = machine.machine.setback();
        if (sighting.fault() != null && (setback == null || setback.id() == machine.notes().repaired)) {
            bench.fail(machine, Activity.ASSEMBLE, sighting.fault(), Outcome.EXISTS);
            return;
        }
        if (setback != null) {
            machine.notes().repaired = setback.id();
        }
        finish(machine, sighting, Activity.ASSEMBLE);
    }

    private void finish(Tracked machine, Sighting sighting, Activity during) {
        String token = machine.attempt().token();
        bench.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> cloud.finish(job, sighting),
                finished -> finished.ifPresentOrElse(
                        instance -> bench.report(machine, new Report.ProvisionSucceeded(token, instance)),
                        () -> keepWaiting(machine, sighting)),
                failure -> bench.fail(machine, during, failure.error(), Outcome.EXISTS));
    }

    private void keepWaiting(Tracked machine, Sighting sighting) {
        Attempt attempt = machine.attempt();
        if (!bench.now().isBefore(attempt.buildDeadline())) {
            String message = "The instance is still " + sighting.instance().state() + " after "
                    + Durations.format(attempt.patience().buildTimeout()) + ".";
            broke(machine, Finding.BUILD_TIMED_OUT.error(Operation.CREATE, message));
        } else if (machine.machine.snag() != null || (attempt.stage() == Stage.UPDATING && isNews(sighting, attempt))) {
            bench.report(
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

    private void broke(Tracked machine, CloudError error) {
        bench.fail(machine, Activity.BUILD, error, Outcome.EXISTS);
    }

    private static CloudError faultOr(Sighting sighting, Finding finding) {
        return sighting.fault() != null
                ? sighting.fault()
                : finding.error(
                        Operation.CREATE,
                        "The instance went to state " + sighting.instance().state()
                                + ", and the cloud gives no reason.");
    }
}
