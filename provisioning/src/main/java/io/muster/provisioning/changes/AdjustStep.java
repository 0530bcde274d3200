package io.muster.provisioning.changes;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Adjustment;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.Build;
import io.muster.provisioning.calls.ChangeWait;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.cloud.Adjustments;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.DirectRead;
import io.muster.provisioning.observing.LostInstances;
import io.muster.provisioning.pacing.Pace;
import io.muster.provisioning.volumes.AttachStep;

/** Has a provisioned instance follow an {@link Adjustment}: first its security groups and own volumes, and then its kept ones. */
public record AdjustStep(
        Pace pace, CloudCalls calls, Reports reports, ChangeWait waiting, AttachStep attachStep, LostInstances lost) {

    /** {@code done} says nothing if the read did not show the instance. */
    private record Round(DirectRead read, boolean done) {}

    public void advance(TrackedMachine machine) {
        if (!pace.upkeep().enter(machine)) {
            return;
        }
        Machine basis = machine.state();
        Adjustment adjustment = Adjustment.of(basis);
        Build target = adjustment.to().build();
        Report adjusted =
                new Report.InstanceAdjusted(machine.attempt().token(), target.securityGroups(), target.volumes());
        boolean changesInstance = adjustment.setsGroups() || adjustment.growsVolumes();
        // No list is read in this stage, however long it lasts, so each round first sees whether the instance is there.
        calls.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> {
                    DirectRead read = DirectRead.of(cloud, job);
                    return new Round(
                            read,
                            read.existing().isPresent()
                                    && (!changesInstance || apply(cloud, job.withSpec(adjustment.to()), adjustment)));
                },
                round -> {
                    if (!machine.state().isIn(Stage.ADJUSTING::equals)) {
                        return;
                    }
                    if (round.read().existing().isEmpty()) {
                        lost.lose(machine, round.read());
                    } else if (!round.done()) {
                        waiting.keepWaitingFor(machine, "change");
                    } else if (changesInstance
                            || attachStep.isDone(
                                    machine, round.read().existing().get().instance())) {
                        waiting.end(machine);
                        reports.report(machine, basis, adjusted);
                    }
                },
                failure -> {
                    if (machine.state().order().equals(basis.order())) {
                        waiting.fail(machine, failure.error());
                    }
                });
    }

    private static boolean apply(Cloud cloud, Job job, Adjustment adjustment) {
        Adjustments changes = cloud.adjustments().orElseThrow(CloudException.cannot("change an instance in place"));
        return (!adjustment.setsGroups() || changes.setSecurityGroups(job))
                && (!adjustment.growsVolumes()
                        || changes.growVolumes(job, adjustment.from().build().volumes()));
    }
}
