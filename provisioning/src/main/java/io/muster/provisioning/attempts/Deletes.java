package io.muster.provisioning.attempts;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Outcome;
import io.muster.core.event.Report;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.text.Durations;
import io.muster.provisioning.calls.Connection;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one way to delete anything of an open attempt: under the fold's warrant, and only once history says so. */
public record Deletes(InstantSource clock, Connection connection, Reports reports) {

    private static final class Notes {
        @Nullable
        Instant deletingSince;

        /** The reason for deleting that this worker has written to the log. */
        @Nullable
        DeleteReason loggedDelete;
    }

    /** Empty if the delete must first be written to the log, after which the machine's step is taken again. */
    Optional<Warrant> warrant(TrackedMachine machine) {
        Warrant warrant = Warrant.forAttemptOf(machine.state()).orElseThrow();
        // A paused account is sent no delete, so there is none to write down.
        if (notes(machine).loggedDelete == warrant.reason() || connection.isPaused()) {
            return Optional.of(warrant);
        }
        notes(machine).loggedDelete = warrant.reason();
        Attempt attempt = machine.attempt();
        String instanceId =
                attempt.instance() == null ? null : attempt.instance().id();
        reports.report(machine, new Report.DeleteStarted(attempt.token(), instanceId, warrant.reason(), false));
        return Optional.empty();
    }

    boolean coversInstance(TrackedMachine machine) {
        return Warrant.forAttemptOf(machine.state()).orElseThrow().coversInstance();
    }

    /** For a round that found something still there. An error once that has gone on for too long. */
    Optional<CloudError> overdue(TrackedMachine machine) {
        Instant since = requireNonNullElse(notes(machine).deletingSince, clock.instant());
        notes(machine).deletingSince = since;
        Duration timeout = machine.attempt().patience().deleteTimeout();
        return clock.instant().isBefore(since.plus(timeout))
                ? Optional.empty()
                : Optional.of(Finding.DELETE_TIMED_OUT.error(
                        Operation.DESTROY,
                        "The cloud accepted the delete, and has not finished it in " + Durations.format(timeout)
                                + "."));
    }

    /** When the cloud was first seen to be deleting it. */
    @Nullable
    Instant since(TrackedMachine machine) {
        return notes(machine).deletingSince;
    }

    void fail(TrackedMachine machine, CloudError error) {
        notes(machine).deletingSince = null;
        reports.fail(machine, Activity.DELETE, error, Outcome.EXISTS);
    }

    private static Notes notes(TrackedMachine machine) {
        return machine.notes(Notes.class, Notes::new);
    }
}
