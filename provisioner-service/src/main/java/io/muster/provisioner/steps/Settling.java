package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.Sighting;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;

/** Finds out whether a create that got no answer made an instance. Until then nothing else happens to the machine. */
final class Settling {
    private final Bench bench;
    private final Poller poller;
    private final Deletes deletes;

    private record Remains(Optional<Sighting> instance, boolean hadParts) {}

    Settling(Bench bench, Poller poller, Deletes deletes) {
        this.deletes = deletes;
        this.bench = bench;
        this.poller = poller;
    }

    void advance(Tracked machine) {
        Look look = machine.notes().look;
        if (look == null) {
            poller.await(machine);
        } else if (look.error() != null) {
            machine.dropLook();
            bench.fail(machine, Activity.OBSERVE, look.error(), Outcome.UNKNOWN);
        } else if (!look.sightings().isEmpty()) {
            machine.dropLook();
            // Of twins, keep one that lives. The sweep takes the others.
            adopt(
                    machine,
                    Collections.min(
                            look.sightings(),
                            Comparator.comparing(each -> each.condition() == Sighting.Condition.GONE)));
        } else if (shouldReplay(machine)) {
            replay(machine);
        } else if (look.takenAt().isBefore(settledAt(machine))) {
            machine.dropLook();
            poller.await(machine);
        } else {
            deletes.warrant(machine).ifPresent(warrant -> confirmAbsence(machine, warrant));
        }
    }

    private boolean shouldReplay(Tracked machine) {
        return bench.cloud().deduplicates()
                && !machine.notes().replayed
                && !machine.machine.order().destroy();
    }

    /** Once for each worker. If it is refused, that says nothing about the first create, and time must tell. */
    private void replay(Tracked machine) {
        if (!bench.upkeep.enter(machine)) {
            return;
        }
        String token = machine.attempt().token();
        machine.notes().replayed = true;
        bench.callAbout(
                machine,
                Operation.CREATE,
                Cloud::create,
                instance -> bench.report(machine, new Report.InstanceCreated(token, instance, false)),
                failure -> machine.notes().lastDoubt = bench.now());
    }

    /** Replays are not in the log, so the worker before this one may have sent one just before it stopped. */
    private Instant settledAt(Tracked machine) {
        Attempt attempt = machine.attempt();
        if (!bench.cloud().deduplicates()) {
            return attempt.settledAt();
        }
        Instant lastDoubt = requireNonNullElse(machine.notes().lastDoubt, bench.now());
        machine.notes().lastDoubt = lastDoubt;
        return lastDoubt.plus(attempt.patience().settleTime());
    }

    private void confirmAbsence(Tracked machine, Warrant warrant) {
        if (!bench.upkeep.enter(machine)) {
            return;
        }
        bench.callAbout(
                machine,
                Operation.OBSERVE,
                (cloud, job) -> {
                    Optional<Sighting> instance = cloud.find(job);
                    // A create of several steps may have left a part, such as a port, without its instance.
                    return new Remains(instance, instance.isEmpty() && cloud.remove(job, warrant));
                },
                trace -> {
                    if (trace.instance().isPresent()) {
                        adopt(machine, trace.instance().get());
                    } else if (!trace.hadParts()) {
                        bench.report(
                                machine,
                                new Report.AttemptClosed(machine.attempt().token(), Report.Closure.NO_TRACE));
                    }
                },
                failure -> bench.fail(machine, Activity.OBSERVE, failure.error(), Outcome.UNKNOWN));
    }

    private void adopt(Tracked machine, Sighting sighting) {
        bench.report(machine, new Report.InstanceCreated(machine.attempt().token(), sighting.instance(), true));
    }
}
