package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The one way to delete anything of an open attempt: under the fold's warrant, and only once history says so. */
final class Deletes {
    private final Bench bench;

    Deletes(Bench bench) {
        this.bench = bench;
    }

    /** Empty if the delete must first be written to the log, after which the machine's step is taken again. */
    Optional<Warrant> warrant(Tracked machine) {
        Warrant warrant = Warrant.forAttemptOf(machine.machine).orElseThrow();
        // A paused account is sent no delete, so there is none to write down.
        if (machine.notes().loggedDelete == warrant.reason() || bench.isPaused()) {
            return Optional.of(warrant);
        }
        machine.notes().loggedDelete = warrant.reason();
        Attempt attempt = machine.attempt();
        String instanceId =
                attempt.instance() == null ? null : attempt.instance().id();
        bench.report(machine, new Report.DeleteStarted(attempt.token(), instanceId, warrant.reason(), false));
        return Optional.empty();
    }

    /** For a round that found something still there. An error once that has gone on for too long. */
    Optional<CloudError> overdue(Tracked machine) {
        Instant since = requireNonNullElse(machine.notes().deletingSince, bench.now());
        machine.notes().deletingSince = since;
        Duration timeout = machine.attempt().patience().deleteTimeout();
        return bench.now().isBefore(since.plus(timeout))
                ? Optional.empty()
                : Optional.of(Finding.DELETE_TIMED_OUT.error(
                        Operation.DESTROY,
                        "The cloud accepted the delete, and has not finished it in " + Durations.format(timeout)
                                + "."));
    }

    void fail(Tracked machine, CloudError error) {
        machine.notes().deletingSince = null;
        bench.fail(machine, Activity.DELETE, error, Outcome.EXISTS);
    }
}
