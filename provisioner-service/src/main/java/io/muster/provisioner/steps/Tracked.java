package io.muster.provisioner.steps;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.DeleteReason;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A machine as one worker knows it: the log's word, and notes that are safe to lose in a crash. */
final class Tracked {
    final String name;
    Machine machine;

    /** False while this service's own reports about it have not been read back. */
    boolean actionable;

    /** A call or a filing is under way. Nothing else is done for the machine until it ends. */
    boolean busy;

    /** An attempt that this worker opened and has not sent. For any other open attempt the create may have gone out. */
    @Nullable
    String unsentToken;

    /** Puts off a step whose failure was not news, and so is not in the log. */
    Instant notBefore = Instant.EPOCH;

    @Nullable
    Pass pass;

    private Notes notes = new Notes("");

    /** About the open attempt, and forgotten with it. */
    static final class Notes {
        private final String token;

        @Nullable
        Look look;

        boolean seen;
        boolean replayed;
        boolean polled;
        /** When the last create that this worker knows of, or cannot rule out, may have been sent. */
        @Nullable
        Instant lastDoubt;
        /** The setback that the cloud was last asked to repair. */
        long repaired;

        Instant lastCall = Instant.EPOCH;
        Instant nextUpdate = Instant.EPOCH;

        @Nullable
        Instant deletingSince;

        Instant lastDelete = Instant.EPOCH;

        /** The reason for deleting that this worker has written to the log. */
        @Nullable
        DeleteReason loggedDelete;

        /** When a lost instance and its leftovers are next read one by one. */
        Instant nextSearch = Instant.EPOCH;

        private Notes(String token) {
            this.token = token;
        }
    }

    Tracked(Machine machine) {
        name = machine.name();
        this.machine = machine;
    }

    Attempt attempt() {
        return requireNonNull(machine.attempt());
    }

    Notes notes() {
        if (!notes.token.equals(attempt().token())) {
            notes = new Notes(attempt().token());
        }
        return notes;
    }

    /** Whether a read has shown the instance, after which "not found" means gone. */
    boolean wasSeen() {
        return attempt().seen() || notes().seen;
    }

    /** For an attempt whose instance shows again, so that nothing is left of the deleting that had begun. */
    void forgetNotes() {
        notes = new Notes("");
    }

    /** Each look is acted on once. */
    void dropLook() {
        notes().look = null;
    }
}
