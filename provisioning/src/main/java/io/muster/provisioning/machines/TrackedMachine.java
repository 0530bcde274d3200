package io.muster.provisioning.machines;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Instance;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Stage;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A machine as one worker knows it: the log's word, and what has been read of it since. All of the latter is safe to lose. */
public final class TrackedMachine {
    private Machine machine;
    private boolean actionable;
    private boolean busy;
    private Instant notBefore = Instant.EPOCH;
    private AttemptMemory memory = new AttemptMemory("");

    /** What is forgotten with the attempt. */
    private static final class AttemptMemory {
        final String token;
        final Map<Class<?>, Object> notes = new HashMap<>(2);

        @Nullable
        ListResult listResult;

        boolean seen;
        Instant lastCall = Instant.EPOCH;

        AttemptMemory(String token) {
            this.token = token;
        }
    }

    TrackedMachine(Machine machine) {
        this.machine = machine;
    }

    public String name() {
        return machine.name();
    }

    public Machine state() {
        return machine;
    }

    public Attempt attempt() {
        return requireNonNull(machine.attempt());
    }

    public Optional<String> instanceId() {
        return Optional.ofNullable(machine.attempt()).map(Attempt::instance).map(Instance::id);
    }

    public int priority() {
        return machine.order().spec().priority();
    }

    /** It is not {@code actionable} while this service's own reports about it have not been read back. */
    public void follow(Machine after, boolean actionable) {
        this.actionable = actionable;
        if (!machine.equals(after)) {
            boolean sameStage = machine.isIn(stage -> after.isIn(stage::equals));
            machine = after;
            notBefore = Instant.EPOCH;
            if (!sameStage && after.isIn(Stage::isLost)) {
                // The search that a retry asks for must not be answered by a list from before it.
                dropListResult();
            }
        }
    }

    public boolean mayTakeStep() {
        return actionable && !busy;
    }

    /** Whether a call or a write to the log is under way. Nothing else is done for the machine until it ends. */
    public boolean isBusy() {
        return busy;
    }

    public void setBusy(boolean busy) {
        this.busy = busy;
    }

    public Instant notBefore() {
        return notBefore;
    }

    /** Puts off a step whose failure was not news, and so is not in the log. */
    public void putOffUntil(Instant time) {
        notBefore = time;
    }

    public void stopPuttingOff() {
        notBefore = Instant.EPOCH;
    }

    /** A step's own notes on the open attempt. Each step has a private class for them. */
    public <T> T notes(Class<T> type, Supplier<T> fresh) {
        return type.cast(memory().notes.computeIfAbsent(type, any -> fresh.get()));
    }

    /** For an attempt whose instance shows again, so that nothing is left of the deleting that had begun. */
    public void forgetNotes() {
        memory = new AttemptMemory("");
    }

    /** What the last list said, until a step has acted on it. */
    public @Nullable ListResult listResult() {
        return memory().listResult;
    }

    public void dropListResult() {
        memory().listResult = null;
    }

    /** A list that began before a call about the machine ended says nothing about that call's effect, and is ignored. */
    public void offer(ListResult result) {
        if (!busy && !lastCall().isAfter(result.takenAt())) {
            memory().listResult = result;
        }
    }

    public Instant lastCall() {
        return memory().lastCall;
    }

    public void callBegins(Instant now) {
        dropListResult();
        memory().lastCall = now;
    }

    /** Whether a read has shown the instance, after which "not found" means gone. */
    public boolean wasSeen() {
        return attempt().seen() || memory().seen;
    }

    public void markSeen() {
        memory().seen = true;
    }

    private AttemptMemory memory() {
        if (!memory.token.equals(attempt().token())) {
            memory = new AttemptMemory(attempt().token());
        }
        return memory;
    }
}
