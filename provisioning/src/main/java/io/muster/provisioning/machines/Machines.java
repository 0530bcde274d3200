package io.muster.provisioning.machines;

import io.muster.core.lifecycle.Machine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An account's live machines, and when each is next to be looked at. */
public final class Machines {
    private static final System.Logger LOG = System.getLogger(Machines.class.getName());
    private static final Duration AFTER_BUG = Duration.ofSeconds(30);

    private final InstantSource clock;
    private final Map<String, TrackedMachine> byName = new LinkedHashMap<>();
    private final DueTimes dueTimes = new DueTimes();

    public Machines(InstantSource clock) {
        this.clock = clock;
    }

    public Collection<TrackedMachine> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    public @Nullable TrackedMachine named(String name) {
        return byName.get(name);
    }

    public TrackedMachine track(Machine machine) {
        return byName.computeIfAbsent(machine.name(), any -> new TrackedMachine(machine));
    }

    public void forget(TrackedMachine machine) {
        byName.remove(machine.name());
        dueTimes.remove(machine);
    }

    public void wake(TrackedMachine machine) {
        wakeAt(machine, clock.instant());
    }

    /** A machine that has been forgotten stays so. */
    public void wakeAt(TrackedMachine machine, Instant time) {
        if (machine.equals(byName.get(machine.name()))) {
            dueTimes.add(machine, time);
        }
    }

    /** Includes those that {@code advance} makes due at once. */
    public void forEachDue(Consumer<TrackedMachine> advance) {
        Instant now = clock.instant();
        for (TrackedMachine due = dueTimes.takeDue(now); due != null; due = dueTimes.takeDue(now)) {
            advance.accept(due);
        }
    }

    public Instant nextDue() {
        return dueTimes.next();
    }

    /** Keeps a bug in one machine's step from stopping the account's others. */
    public void guard(TrackedMachine machine, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.ERROR, "A step failed for machine " + machine.name(), e);
            machine.putOffUntil(clock.instant().plus(AFTER_BUG));
            wakeAt(machine, machine.notBefore());
        }
    }
}
