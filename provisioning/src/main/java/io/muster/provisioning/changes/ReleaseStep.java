package io.muster.provisioning.changes;

import static java.util.Objects.requireNonNull;

import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.VolumeJob;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.pacing.Pace;
import java.util.List;

/** Hands an instance back: it takes Muster's marks off that and its kept volumes, and closes the attempt. It deletes nothing. */
public record ReleaseStep(Pace pace, CloudCalls calls, Reports reports) {

    public void advance(TrackedMachine machine) {
        if (!pace.upkeep().enter(machine)) {
            return;
        }
        Machine basis = machine.state();
        Attempt attempt = machine.attempt();
        Runnable close = () ->
                reports.report(machine, basis, new Report.AttemptClosed(attempt.token(), Report.Closure.RELEASED));
        calls.callAbout(
                machine,
                Operation.CONFIGURE,
                (cloud, job) -> job.instanceId() != null && unmark(cloud, job, basis),
                exists -> {
                    if (exists || basis.order().forget() != Order.Forget.ASKED) {
                        close.run();
                    } else {
                        reports.fail(
                                machine,
                                Activity.RELEASE,
                                Finding.IN_THE_WAY.error(
                                        Operation.CONFIGURE,
                                        "The cloud does not show the instance, so its marks cannot be taken off. `muster forget --force "
                                                + basis.name() + "` drops the record all the same."),
                                Outcome.EXISTS);
                    }
                },
                failure -> {
                    if (basis.order().forget() == Order.Forget.FORCED) {
                        close.run();
                    } else {
                        reports.fail(machine, Activity.RELEASE, failure.error(), Outcome.EXISTS);
                    }
                });
    }

    private static boolean unmark(Cloud cloud, Job job, Machine machine) {
        boolean exists = cloud.adoption()
                .orElseThrow(CloudException.cannot("hand an instance back"))
                .unmark(job);
        for (String name : exists ? requireNonNull(machine.attempt()).attached() : List.<String>of()) {
            machine.keptVolume(name)
                    .ifPresent(volume -> cloud.keptVolumes().orElseThrow().unmark(VolumeJob.of(machine, volume)));
        }
        return exists;
    }
}
