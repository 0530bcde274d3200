package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.text.Durations;
import io.muster.provisioner.cloud.Cloud;
import io.muster.provisioner.cloud.Sighting;
import java.time.Duration;
import java.time.Instant;

/** Deletes what a condemned attempt has made, and closes it once the cloud confirms that nothing is left. */
final class Clearing {
    /** An instance that is still listed as alive this long after its delete gets another. */
    private static final Duration RESEND_AFTER = Duration.ofSeconds(30);

    private final Bench bench;
    private final Poller poller;

    Clearing(Bench bench, Poller poller) {
        this.bench = bench;
        this.poller = poller;
    }

    void advance(Tracked machine) {
        Tracked.Notes notes = machine.notes();
        // An instance that ended before any read showed it leaves a delete nothing to find, but it is listed.
        notes.seen |= notes.look != null && notes.look.of(machine.attempt()).isPresent();
        if (notes.deletingSince != null && isWorthWaiting(notes)) {
            machine.dropLook();
            poller.await(machine);
        } else if (bench.upkeep.enter(machine)) {
            bench.callAbout(
                    machine,
                    Operation.DESTROY,
                    machine.machine.order().destroy() ? Cloud::remove : Cloud::removeUnasked,
                    found -> removed(machine, found),
                    failure -> fail(machine, failure.error()));
        }
    }

    /** The shared list says for free that an instance is still there. Only the cloud's own check says that all is gone. */
    private boolean isWorthWaiting(Tracked.Notes notes) {
        return notes.look == null
                || (notes.look.sightings().stream().anyMatch(each -> each.condition() != Sighting.Condition.GONE)
                        && bench.now().isBefore(notes.lastDelete.plus(RESEND_AFTER)));
    }

    private void removed(Tracked machine, boolean foundAnything) {
        Attempt attempt = machine.attempt();
        Tracked.Notes notes = machine.notes();
        Instant now = bench.now();
        // An instance that no read has shown yet may be on its way, and would outlive a "not found".
        if (!foundAnything && (machine.wasSeen() || !notes.lastCall.isBefore(attempt.settledAt()))) {
            bench.report(machine, new Report.AttemptClosed(attempt.token(), Report.Closure.DELETED));
            return;
        }
        notes.seen |= foundAnything;
        notes.lastDelete = foundAnything ? now : Instant.EPOCH;
        notes.deletingSince = requireNonNullElse(notes.deletingSince, now);
        Duration timeout = attempt.patience().deleteTimeout();
        if (foundAnything && !now.isBefore(notes.deletingSince.plus(timeout))) {
            fail(
                    machine,
                    Finding.DELETE_TIMED_OUT.error(
                            Operation.DESTROY,
                            "The cloud accepted the delete, and has not finished it in " + Durations.format(timeout)
                                    + "."));
        }
    }

    private void fail(Tracked machine, CloudError error) {
        machine.notes().deletingSince = null;
        bench.fail(machine, Activity.DELETE, error, Outcome.EXISTS);
    }
}
