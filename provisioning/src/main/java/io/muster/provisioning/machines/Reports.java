package io.muster.provisioning.machines;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Activity;
import io.muster.core.event.Evidence;
import io.muster.core.event.Failure;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.provisioning.cloud.Scrubber;
import io.muster.provisioning.cloud.SpecSecrets;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** The reports that wait to be written to the log. A machine takes no step until its own are. */
public final class Reports {
    private final Machines machines;
    private final InstantSource clock;
    private final SpecSecrets secrets;
    private final KnownEvidence evidence;
    private final List<PendingReports> pending = new ArrayList<>();
    private final List<Runnable> afterWriting = new ArrayList<>();

    public Reports(Machines machines, InstantSource clock, SpecSecrets secrets, KnownEvidence evidence) {
        this.machines = machines;
        this.clock = clock;
        this.secrets = secrets;
        this.evidence = evidence;
    }

    public void report(TrackedMachine machine, Report... reports) {
        report(machine, machine.state(), reports);
    }

    /** {@code basis} is the machine as it was when the step began. */
    public void report(TrackedMachine machine, Machine basis, Report... reports) {
        machine.setBusy(true);
        add(new PendingReports(machine.name(), basis.order().uid(), List.of(reports)), () -> machine.setBusy(false));
    }

    /** {@code then} runs once the reports are durable. */
    public void add(PendingReports reports, Runnable then) {
        pending.add(reports);
        afterWriting.add(then);
    }

    public List<PendingReports> pending() {
        return List.copyOf(pending);
    }

    public boolean hasPending() {
        return !pending.isEmpty();
    }

    /** All that was pending is durable. */
    public void written() {
        List<Runnable> due = List.copyOf(afterWriting);
        pending.clear();
        afterWriting.clear();
        due.forEach(Runnable::run);
    }

    /** Reports a failure of the open attempt, unless the machine is already suspended for the same. */
    public void fail(TrackedMachine machine, Activity during, CloudError error, Outcome outcome) {
        boolean changesNothing = during.isUpkeep() || during == Activity.FINISH || during == Activity.ASSEMBLE;
        if (!changesNothing || !isOldNews(machine, during, withoutSecrets(machine, error))) {
            report(machine, failure(machine, during, error, outcome));
        }
    }

    /** If so, the step is put off until the next probe. This is what keeps a long wait from filling the log. */
    public boolean isOldNews(TrackedMachine machine, Activity during, CloudError error) {
        Trouble standing =
                during.isUpkeep() ? machine.state().snag() : machine.state().setback();
        if (standing != null
                && standing.verdict() instanceof Verdict.Suspend suspend
                && error.repeats(standing.failure().error())
                && !hasOutlivedEvidence(machine, standing.failure(), suspend)) {
            machine.putOffUntil(suspend.probeAfter(clock.instant()));
            machines.wake(machine);
            return true;
        }
        return false;
    }

    public Report.ProvisionFailed failure(TrackedMachine machine, Activity during, CloudError error, Outcome outcome) {
        Launch launch = machine.attempt().launch();
        return new Report.ProvisionFailed(
                machine.state().order().revision(),
                machine.attempt().token(),
                withEvidence(
                        machine,
                        new Failure(
                                during, withoutSecrets(machine, error), outcome, launch.placement(), launch.demand())));
    }

    public Failure withEvidence(TrackedMachine machine, Failure bare) {
        return new Failure(
                bare.during(),
                bare.error(),
                bare.outcome(),
                bare.placement(),
                bare.demand(),
                evidence.take(machine, bare.during(), bare.error(), bare.placement()));
    }

    /** Whether it waits only because a like machine had just been built, and that is now too long ago. */
    private boolean hasOutlivedEvidence(TrackedMachine machine, Failure failure, Verdict.Suspend suspend) {
        return suspend.diagnosis().category().isFinal()
                && failure.evidenceOrNone().likeBuilt() == Evidence.Age.WITHIN_THE_HOUR
                && evidence.likeBuilt(machine, failure.placement()) != Evidence.Age.WITHIN_THE_HOUR;
    }

    /** An adapter masks what a request held. A fault that a later read shows can quote the machine's secrets too. */
    public CloudError withoutSecrets(TrackedMachine machine, CloudError error) {
        return Scrubber.scrub(error, secrets.toConceal(machine.state()));
    }
}
