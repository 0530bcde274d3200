package io.muster.provisioning.attempts;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioning.calls.ChangeWait;
import io.muster.provisioning.calls.CloudCalls;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.cloud.BulkRemoval;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.machines.ListResult;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import io.muster.provisioning.observing.Poller;
import io.muster.provisioning.pacing.Pace;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Deletes what a condemned attempt has made, and closes it once the cloud confirms that nothing is left. */
public record DeleteStep(
        InstantSource clock,
        Connection connection,
        Pace pace,
        CloudCalls calls,
        Reports reports,
        Poller poller,
        Deletes deletes,
        SharedDeletes shared) {
    /** An instance that is still listed as alive this long after its delete gets another. */
    private static final Duration RESEND_AFTER = Duration.ofSeconds(30);

    private record Removal(boolean sawInstance, boolean foundAnything) {}

    private static final class Notes {
        Instant lastDelete = Instant.EPOCH;

        /** Whether it has had to make its own calls, which it then does to the end. */
        boolean alone;

        /** When the next shared look is wanted. Null if a delete is to be sent first. */
        @Nullable
        Instant nextLook;
    }

    public void advance(TrackedMachine machine) {
        ListResult result = machine.listResult();
        // An instance that ended before any read showed it leaves a delete nothing to find, but it is listed.
        if (result != null && result.of(machine.attempt()).isPresent()) {
            machine.markSeen();
        }
        if (canShare(machine)) {
            deletes.warrant(machine).ifPresent(warrant -> share(machine, warrant));
        } else if (deletes.since(machine) != null && isWorthWaiting(result, notes(machine))) {
            machine.dropListResult();
            poller.await(machine, deletes.since(machine));
        } else {
            deletes.warrant(machine).ifPresent(warrant -> remove(machine, warrant));
        }
    }

    /** Only a direct read can tell what became of an instance that was never seen, or that a create may yet make again. */
    private boolean canShare(TrackedMachine machine) {
        return !notes(machine).alone
                && connection.cloud().bulkRemoval().isPresent()
                && machine.instanceId().isPresent()
                && machine.wasSeen()
                && !believedFrom(machine).isAfter(clock.instant())
                && deletes.coversInstance(machine);
    }

    private void share(TrackedMachine machine, Warrant warrant) {
        Notes notes = notes(machine);
        BulkRemoval.Target target =
                new BulkRemoval.Target(calls.job(machine.state(), machine.attempt(), Operation.DESTROY), warrant);
        (notes.nextLook == null ? shared.beginning : shared.following)
                .use(
                        machine,
                        target,
                        requireNonNullElse(notes.nextLook, clock.instant()),
                        answer -> answer.ifPresentOrElse(remover -> finishShared(machine, warrant, remover), () -> {
                            notes.alone = true;
                            advance(machine);
                        }));
    }

    private void finishShared(TrackedMachine machine, Warrant warrant, BulkRemoval.Remover remover) {
        Notes notes = notes(machine);
        Instant lastDelete = notes.nextLook == null ? clock.instant() : notes.lastDelete;
        notes.nextLook = null;
        calls.callAbout(
                machine,
                Operation.DESTROY,
                (cloud, job) -> remover.remove(job, warrant),
                foundAnything -> {
                    notes.lastDelete = lastDelete;
                    removed(machine, foundAnything);
                    Instant now = clock.instant();
                    Instant since = deletes.since(machine);
                    if (since != null && now.isBefore(lastDelete.plus(RESEND_AFTER))) {
                        notes.nextLook = now.plus(ChangeWait.gapAfter(Duration.between(since, now)));
                    }
                },
                failure -> deletes.fail(machine, failure.error()));
    }

    private void remove(TrackedMachine machine, Warrant warrant) {
        if (!pace.upkeep().enter(machine)) {
            return;
        }
        boolean seen = machine.wasSeen();
        calls.callAbout(
                machine,
                Operation.DESTROY,
                // What a delete finds may be only a port, with its server still to appear.
                (cloud, job) -> new Removal(seen || cloud.find(job).isPresent(), cloud.remove(job, warrant)),
                removal -> {
                    if (removal.sawInstance()) {
                        machine.markSeen();
                    }
                    notes(machine).lastDelete = removal.foundAnything() ? clock.instant() : Instant.EPOCH;
                    removed(machine, removal.foundAnything());
                },
                failure -> deletes.fail(machine, failure.error()));
    }

    /** The shared list says for free that an instance is still there. Only the cloud's own check says that all is gone. */
    private boolean isWorthWaiting(@Nullable ListResult result, Notes notes) {
        return result == null
                || (result.sightings().stream()
                                .anyMatch(each -> each.condition() != Sighting.Condition.GONE && !each.isRemnant())
                        && clock.instant().isBefore(notes.lastDelete.plus(RESEND_AFTER)));
    }

    private void removed(TrackedMachine machine, boolean foundAnything) {
        if (!foundAnything && !machine.lastCall().isBefore(believedFrom(machine))) {
            reports.report(machine, new Report.AttemptClosed(machine.attempt().token(), Report.Closure.DELETED));
            return;
        }
        deletes.overdue(machine).filter(any -> foundAnything).ifPresent(error -> deletes.fail(machine, error));
    }

    /** From when on "not found" means that nothing is left, and that nothing is still on its way. */
    private Instant believedFrom(TrackedMachine machine) {
        Attempt attempt = machine.attempt();
        if (!machine.wasSeen()) {
            return attempt.settledAt();
        }
        // What was found may be a replay's work. The first create can still land, and a deleted name stops nothing.
        return attempt.foundAt() != null && connection.cloud().deduplicates()
                ? attempt.foundAt().plus(attempt.patience().settleTime())
                : Instant.MIN;
    }

    private static Notes notes(TrackedMachine machine) {
        return machine.notes(Notes.class, Notes::new);
    }
}
