package io.muster.provisioner.steps;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioner.cloud.Sighting;
import java.time.Duration;
import java.time.Instant;

/** Deletes what a condemned attempt has made, and closes it once the cloud confirms that nothing is left. */
final class Clearing {
    /** An instance that is still listed as alive this long after its delete gets another. */
    private static final Duration RESEND_AFTER = Duration.ofSeconds(30);

    private final Bench bench;
    private final Poller poller;
    private final Deletes deletes;

    private record Removal(boolean sawInstance, boolean foundAnything) {}

    Clearing(Bench bench, Poller poller, Deletes deletes) {
        this.deletes = deletes;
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
        } else {
            deletes.warrant(machine).ifPresent(warrant -> remove(machine, warrant));
        }
    }

    private void remove(Tracked machine, Warrant warrant) {
        if (!bench.upkeep.enter(machine)) {
            return;
        }
        boolean seen = machine.wasSeen();
        bench.callAbout(
                machine,
                Operation.DESTROY,
                // What a delete finds may be only a port, with its server still to appear.
                (cloud, job) -> new Removal(seen || cloud.find(job).isPresent(), cloud.remove(job, warrant)),
                removal -> {
                    machine.notes().seen |= removal.sawInstance();
                    removed(machine, removal.foundAnything());
                },
                failure -> deletes.fail(machine, failure.error()));
    }

    /** The shared list says for free that an instance is still there. Only the cloud's own check says that all is gone. */
    private boolean isWorthWaiting(Tracked.Notes notes) {
        return notes.look == null
                || (notes.look.sightings().stream()
                                .anyMatch(each -> each.condition() != Sighting.Condition.GONE && !each.isRemnant())
                        && bench.now().isBefore(notes.lastDelete.plus(RESEND_AFTER)));
    }

    private void removed(Tracked machine, boolean foundAnything) {
        Attempt attempt = machine.attempt();
        Tracked.Notes notes = machine.notes();
        Instant now = bench.now();
        if (!foundAnything && !notes.lastCall.isBefore(believedFrom(machine))) {
            bench.report(machine, new Report.AttemptClosed(attempt.token(), Report.Closure.DELETED));
            return;
        }

        notes.lastDelete = foundAnything ? now : Instant.EPOCH;
        deletes.overdue(machine).filter(any -> foundAnything).ifPresent(error -> deletes.fail(machine, error));
    }

    /** From when on "not found" means that nothing is left, and that nothing is still on its way. */
    private Instant believedFrom(Tracked machine) {
        Attempt attempt = machine.attempt();
        if (!machine.wasSeen()) {
            return attempt.settledAt();
        }
        // What was found may be a replay's work. The first create can still land, and a deleted name stops nothing.
        return attempt.foundAt() != null && bench.cloud().deduplicates()
                ? attempt.foundAt().plus(attempt.patience().settleTime())
                : Instant.MIN;
    }
}
