package io.muster.provisioner.steps;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A bounded number of slots, and a queue of machines for them. Machines wait here, not calls, which would go stale. */
final class Lane {
    private final IntSupplier slots;
    private final Set<Tracked> inside = new HashSet<>();
    private final Set<Tracked> waiting = new LinkedHashSet<>();
    private @Nullable Tracked called;

    Lane(IntSupplier slots) {
        this.slots = slots;
    }

    /** If there is no slot for it, the machine is queued, and is looked at again in its turn. */
    boolean enter(Tracked machine) {
        boolean itsTurn = waiting.isEmpty() || machine.equals(called);
        if (inside.contains(machine) || (itsTurn && inside.size() < slots.getAsInt())) {
            inside.add(machine);
            return true;
        }
        waiting.add(machine);
        return false;
    }

    void leave(Tracked machine) {
        inside.remove(machine);
    }

    void forget(Tracked machine) {
        inside.remove(machine);
        waiting.remove(machine);
    }

    boolean isQueued(Tracked machine) {
        return waiting.contains(machine);
    }

    boolean isEmpty() {
        return inside.isEmpty() && waiting.isEmpty();
    }

    void admit(Consumer<Tracked> advance) {
        while (!waiting.isEmpty() && inside.size() < slots.getAsInt()) {
            Tracked next = waiting.iterator().next();
            waiting.remove(next);
            called = next;
            advance.accept(next);
            called = null;
        }
    }
}
