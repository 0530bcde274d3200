package io.muster.provisioning.worker;

import io.muster.core.event.Report;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Stage;
import io.muster.core.lifecycle.Step;
import io.muster.provisioning.attempts.BuildStep;
import io.muster.provisioning.attempts.CheckStep;
import io.muster.provisioning.attempts.CreateStep;
import io.muster.provisioning.attempts.DeleteStep;
import io.muster.provisioning.attempts.Deletes;
import io.muster.provisioning.attempts.Preparation;
import io.muster.provisioning.attempts.RebuildStep;
import io.muster.provisioning.attempts.SettleStep;
import io.muster.provisioning.attempts.SharedDeletes;
import io.muster.provisioning.calls.ChangeWait;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.calls.SharedCall;
import io.muster.provisioning.changes.AdjustStep;
import io.muster.provisioning.changes.AdoptStep;
import io.muster.provisioning.changes.PowerStep;
import io.muster.provisioning.changes.ReleaseStep;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.holds.Holds;
import io.muster.provisioning.machines.KnownEvidence;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.Times;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.LostInstances;
import io.muster.provisioning.observing.Poller;
import io.muster.provisioning.observing.Strays;
import io.muster.provisioning.observing.WatchStep;
import io.muster.provisioning.pacing.Pace;
import io.muster.provisioning.pacing.PlacementWindows;
import io.muster.provisioning.volumes.AttachStep;
import io.muster.provisioning.volumes.VolumeStep;
import java.time.Instant;
import java.time.InstantSource;

/** An account's steps, and which of them does each {@link Step.Action}. */
final class Steps {

    private final Reports reports;
    private final CheckStep check;
    private final CreateStep create;
    private final AdoptStep adopt;
    private final SettleStep settle;
    private final BuildStep build;
    private final WatchStep watch;
    private final PowerStep power;
    private final AdjustStep adjust;
    private final LostInstances lost;
    private final RebuildStep rebuild;
    private final DeleteStep delete;
    private final ReleaseStep release;
    private final VolumeStep volumes;
    private final SharedDeletes sharedDeletes;
    private final SharedCall<String, Adoption> inspections;

    /** What the steps work with. */
    record Parts(
            Machines machines,
            Connection connection,
            Pace pace,
            CloudCalls calls,
            Reports reports,
            KnownEvidence evidence,
            Holds holds,
            PlacementWindows places,
            Poller poller,
            Strays strays) {}

    Steps(WorkerContext context, Parts parts) {
        InstantSource clock = context.clock();
        Machines machines = parts.machines();
        Connection connection = parts.connection();
        Pace pace = parts.pace();
        CloudCalls calls = parts.calls();
        Poller poller = parts.poller();
        reports = parts.reports();
        SharedCall.Parts sharing = new SharedCall.Parts(clock, machines, connection, pace, calls);
        sharedDeletes = new SharedDeletes(sharing);
        inspections = AdoptStep.inspections(sharing);
        Deletes deletes = new Deletes(clock, connection, reports);
        ChangeWait waiting = new ChangeWait(clock, machines, reports);
        lost = new LostInstances(clock, connection, pace, calls, reports);
        volumes = new VolumeStep(clock, machines, connection, pace, calls, reports, context.tokens());
        AttachStep attach = new AttachStep(clock, pace, calls, reports, waiting, volumes);
        check = new CheckStep(clock, machines, pace, calls, parts.evidence());
        create = new CreateStep(
                clock,
                connection,
                pace,
                calls,
                reports,
                context.tokens(),
                parts.holds(),
                parts.places(),
                parts.strays());
        adopt = new AdoptStep(
                machines,
                connection,
                inspections,
                calls,
                reports,
                new Preparation(reports, parts.holds()),
                context.tokens(),
                context.index(),
                parts.strays());
        settle = new SettleStep(clock, connection, pace, calls, reports, poller, deletes, parts.strays());
        build = new BuildStep(clock, pace, calls, reports, poller, lost, attach);
        watch = new WatchStep(clock, machines, connection, pace, calls, reports, lost);
        power = new PowerStep(clock, pace, calls, reports, poller, parts.holds(), lost);
        adjust = new AdjustStep(pace, calls, reports, waiting, attach, lost);
        rebuild = new RebuildStep(pace, calls, reports, poller, deletes, lost);
        delete = new DeleteStep(clock, connection, pace, calls, reports, poller, deletes, sharedDeletes);
        release = new ReleaseStep(pace, calls, reports);
    }

    /** For a machine whose reports have all been read back. The fold has turned down any attempt that a request overtook. */
    void dropOvertaken(TrackedMachine machine, Step step) {
        adopt.forget(machine);
        if (step.action() != Step.Action.CREATE) {
            create.forget(machine);
        }
    }

    /** Whether the machine must wait for what has been done about one of its kept volumes. */
    boolean tendVolumes(TrackedMachine machine) {
        return volumes.advance(machine);
    }

    void take(TrackedMachine machine, Step step) {
        switch (step.action()) {
            case START, PROBE -> open(machine);
            case CREATE -> create.send(machine);
            case SETTLE -> settle.advance(machine);
            case AWAIT_INSTANCE -> {
                if (check.isDone(machine)) {
                    build.advance(machine);
                }
            }
            case ADOPT -> adopt.mark(machine);
            case POWER -> power.advance(machine);
            case ADJUST -> adjust.advance(machine);
            case OBSERVE -> {
                if (machine.state().isIn(Stage::isLost)) {
                    lost.advance(machine);
                } else {
                    watch.advance(machine);
                }
            }
            case DELETE -> {
                if (machine.state().isIn(Stage::isLost)) {
                    rebuild.advance(machine);
                } else {
                    delete.advance(machine);
                }
            }
            case RELEASE -> release.advance(machine);
            case FINISH_DESTROY -> reports.report(machine, new Report.MachineDestroyed());
            case FINISH_FORGET -> reports.report(machine, new Report.MachineForgotten());
            case CLASSIFY, NONE -> {}
        }
    }

    /** Makes the shared calls that are due. */
    void tick() {
        sharedDeletes.tick();
        inspections.tick();
    }

    Instant next() {
        return Times.earlier(sharedDeletes.next(), inspections.next());
    }

    /** Closes an attempt that was never sent. */
    void withdraw(TrackedMachine machine) {
        create.withdraw(machine);
    }

    void tryAllAgain() {
        volumes.tryAllAgain();
    }

    void forget(TrackedMachine machine) {
        create.forget(machine);
        adopt.forget(machine);
        volumes.forget(machine);
        sharedDeletes.forget(machine);
        inspections.forget(machine);
    }

    private void open(TrackedMachine machine) {
        Order order = machine.state().order();
        String existing = order.stray() != null ? order.stray() : order.spec().adopt();
        if (existing != null) {
            adopt.open(machine, existing);
        } else if (check.isDone(machine)) {
            create.open(machine);
        }
    }
}
