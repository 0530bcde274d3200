package io.muster.provisioning.attempts;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.machines.ListResult;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.Poller;
import io.muster.provisioning.observing.Strays;
import io.muster.provisioning.pacing.Pace;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out whether a create that got no answer made an instance. Until then nothing else happens to the machine. */
public record SettleStep(
        InstantSource clock,
        Connection connection,
        Pace pace,
        CloudCalls calls,
        Reports reports,
        Poller poller,
        Deletes deletes,
        Strays strays) {

    private record Remains(Optional<Sighting> instance, boolean hadParts) {}

    private static final class Notes {
        boolean replayed;

        /** When the last create that this worker knows of, or cannot rule out, may have been sent. */
        @Nullable
        Instant lastDoubt;
    }

    public void advance(TrackedMachine machine) {
        ListResult result = machine.listResult();
        if (result == null) {
            poller.await(machine);
        } else if (result.error() != null) {
            machine.dropListResult();
            reports.fail(machine, Activity.OBSERVE, result.error(), Outcome.UNKNOWN);
        } else if (!result.sightings().isEmpty()) {
            machine.dropListResult();
            // Of twins, keep one that lives. The sweep takes the others.
            adopt(
                    machine,
                    Collections.min(
                            result.sightings(),
                            Comparator.comparing(each -> each.condition() == Sighting.Condition.GONE)));
        } else if (shouldReplay(machine)) {
            replay(machine);
        } else if (result.takenAt().isBefore(settledAt(machine))) {
            machine.dropListResult();
            poller.await(machine);
        } else {
            deletes.warrant(machine).ifPresent(warrant -> confirmAbsence(machine, warrant));
        }
    }

    private boolean shouldReplay(TrackedMachine machine) {
        return connection.cloud().deduplicates()
                && !notes(machine).replayed
                && !machine.state().order().ends();
    }

    /** Once for each worker. If it is refused, that says nothing about the first create, and time must tell. */
    private void replay(TrackedMachine machine) {
        if (!pace.upkeep().enter(machine)) {
            return;
        }
        String token = machine.attempt().token();
        notes(machine).replayed = true;
        Machine basis = machine.state();
        calls.callAbout(
                machine,
                Operation.CREATE,
                (cloud, job) -> {
                    // After a backup this attempt may have been closed, and a later one have made the instance.
                    strays.requireNone(cloud, basis);
                    return cloud.create(job);
                },
                instance -> reports.report(machine, new Report.InstanceCreated(token, instance, false)),
                failure -> notes(machine).lastDoubt = clock.instant());
    }

    /** Replays are not in the log, so the worker before this one may have sent one just before it stopped. */
    private Instant settledAt(TrackedMachine machine) {
        Attempt attempt = machine.attempt();
        if (!connection.cloud().deduplicates()) {
            return attempt.settledAt();
        }
        Instant lastDoubt = requireNonNullElse(notes(machine).lastDoubt, clock.instant());
        notes(machine).lastDoubt = lastDoubt;
        return lastDoubt.plus(attempt.patience().settleTime());
    }

    private void confirmAbsence(TrackedMachine machine, Warrant warrant) {
        if (!pace.upkeep().enter(machine)) {
            return;
        }
        calls.callAbout(
                machine,
                Operation.OBSERVE,
                (cloud, job) -> {
                    Optional<Sighting> instance = cloud.find(job);
                    // A create of several steps may have left a part, such as a port, without its instance.
                    return new Remains(instance, instance.isEmpty() && cloud.remove(job, warrant));
                },
                read -> {
                    if (read.instance().isPresent()) {
                        adopt(machine, read.instance().get());
                    } else if (!read.hadParts()) {
                        reports.report(
                                machine,
                                new Report.AttemptClosed(machine.attempt().token(), Report.Closure.NO_TRACE));
                    }
                },
                failure -> reports.fail(machine, Activity.OBSERVE, failure.error(), Outcome.UNKNOWN));
    }

    private void adopt(TrackedMachine machine, Sighting sighting) {
        reports.report(machine, new Report.InstanceCreated(machine.attempt().token(), sighting.instance(), true));
    }

    private static Notes notes(TrackedMachine machine) {
        return machine.notes(Notes.class, Notes::new);
    }
}
