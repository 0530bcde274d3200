package io.muster.provisioning.calls;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Outcome;
import io.muster.core.text.Durations;
import io.muster.provisioning.machines.Machines;
import io.muster.provisioning.machines.Reports;
import io.muster.provisioning.machines.TrackedMachine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Waits for a change to a running instance that the cloud makes in its own time. That it takes too long never costs the instance. */
public record ChangeWait(InstantSource clock, Machines machines, Reports reports) {

    private static final Duration SHORTEST_GAP = Duration.ofMillis(500);
    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);
    private static final int AGE_PER_GAP = 5;

    private static final class Notes {
        @Nullable
        Instant since;
    }

    /** Has the machine's step taken again soon, or reports the {@code overdue} error once it has waited for {@code atMost}. */
    public void keepWaiting(TrackedMachine machine, Duration atMost, CloudError overdue) {
        Instant now = clock.instant();
        Notes notes = machine.notes(Notes.class, Notes::new);
        Instant since = requireNonNullElse(notes.since, now);
        notes.since = since;
        Duration age = Duration.between(since, now);
        if (age.compareTo(atMost) >= 0) {
            fail(machine, overdue);
        } else {
            machine.putOffUntil(now.plus(gapAfter(age)));
            machines.wake(machine);
        }
    }

    /** A wait that has lasted long will not end this second, so the time until the next look grows with its age. */
    public static Duration gapAfter(Duration age) {
        return Durations.within(age.dividedBy(AGE_PER_GAP), SHORTEST_GAP, LONGEST_GAP);
    }

    public void keepWaitingFor(TrackedMachine machine, String change) {
        keepWaiting(
                machine,
                machine.attempt().patience().deleteTimeout(),
                Finding.CHANGE_TIMED_OUT.error(
                        Operation.CONFIGURE, "The cloud accepted the " + change + ", and has not carried it out."));
    }

    public void fail(TrackedMachine machine, CloudError error) {
        end(machine);
        reports.fail(machine, Activity.FINISH, error, Outcome.EXISTS);
    }

    /** The next wait starts anew. */
    public void end(TrackedMachine machine) {
        machine.notes(Notes.class, Notes::new).since = null;
    }
}
