package io.muster.provisioner.steps;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Warrant;
import io.muster.provisioner.cloud.Sighting;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Clears the way for the instance that is to follow a lost one. Before each round of deleting it looks for the old
 * instance, in a list and by its id, and takes it back if either shows it.
 */
final class Rebuilding {
    private final Bench bench;
    private final Poller poller;
    private final Deletes deletes;
    private final LostInstances lost;

    /** {@code over} if the instance is still lost, and all that may be deleted of it is gone. */
    private record Round(Trace trace, boolean over) {}

    Rebuilding(Bench bench, Poller poller, Deletes deletes, LostInstances lost) {
        this.bench = bench;
        this.poller = poller;
        this.deletes = deletes;
        this.lost = lost;
    }

    void advance(Tracked machine) {
        Look look = machine.notes().look;
        if (look == null) {
            poller.await(machine);
            return;
        }
        Optional<Sighting> listed = look.of(machine.attempt()).filter(Sighting::exists);
        if (look.error() != null) {
            machine.dropLook();
            deletes.fail(machine, look.error());
        } else if (listed.isPresent()) {
            lost.recover(machine, listed.get());
        } else {
            deletes.warrant(machine).ifPresent(warrant -> clear(machine, warrant));
        }
    }

    private void clear(Tracked machine, Warrant warrant) {
        if (!bench.upkeep.enter(machine)) {
            return;
        }
        bench.callAbout(
                machine,
                Operation.DESTROY,
                (cloud, job) -> {
                    Optional<Sighting> found = cloud.find(job);
                    boolean over = found.filter(Sighting::exists).isEmpty() && !cloud.remove(job, warrant);
                    return new Round(
                            new Trace(found, over && !warrant.coversData() ? cloud.leftovers(job) : null), over);
                },
                round -> round.trace()
                        .existing()
                        .ifPresentOrElse(sighting -> lost.recover(machine, sighting), () -> cleared(machine, round)),
                failure -> deletes.fail(machine, failure.error()));
    }

    private void cleared(Tracked machine, Round round) {
        Attempt attempt = machine.attempt();
        if (round.over()) {
            Report closed = new Report.AttemptClosed(attempt.token(), Report.Closure.LOST);
            bench.report(
                    machine,
                    Stream.concat(round.trace().news(attempt).stream(), Stream.of(closed))
                            .toArray(Report[]::new));
        } else {
            deletes.overdue(machine).ifPresent(error -> deletes.fail(machine, error));
        }
    }
}
