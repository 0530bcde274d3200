package io.muster.provisioning.pacing;

import io.muster.provisioning.machines.TrackedMachine;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A bounded number of slots, and a queue of machines for them. Machines wait here, not calls, which would go stale. */
public final class SlotQueue {
    private final IntSupplier slots;
    private final Set<TrackedMachine> inside = new HashSet<>();
    private final FleetQueue waiting = new FleetQueue();
    private @Nullable TrackedMachine called;

    SlotQueue(IntSupplier slots) {
        this.slots = slots;
    }

    /** If there is no slot for it, the machine is queued, and is looked at again in its turn. */
    public boolean enter(TrackedMachine machine) {
        boolean itsTurn = waiting.isEmpty() || machine.equals(called);
        if (inside.contains(machine) || (itsTurn && inside.size() < slots.getAsInt())) {
            inside.add(machine);
            return true;
        }
        waiting.add(machine);
        return false;
    }

    public void leave(TrackedMachine machine) {
        inside.remove(machine);
    }

    public void forget(TrackedMachine machine) {
        inside.remove(machine);
        waiting.remove(machine);
    }

    public boolean isQueued(TrackedMachine machine) {
        return waiting.contains(machine);
    }

    boolean isEmpty() {
        return inside.isEmpty() && waiting.isEmpty();
    }

    public void admit(Consumer<TrackedMachine> advance) {
        while (!waiting.isEmpty() && inside.size() < slots.getAsInt()) {
            TrackedMachine next = waiting.take();
            called = next;
            advance.accept(next);
            called = null;
        }
    }
}
