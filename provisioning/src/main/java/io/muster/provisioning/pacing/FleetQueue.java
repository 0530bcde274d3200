package io.muster.provisioning.pacing;

import static java.util.Objects.requireNonNull;

import io.muster.provisioning.machines.TrackedMachine;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** A queue in which fleets take turns, so that one fleet's thousands do not keep another's few waiting. Each fleet keeps its order. */
final class FleetQueue {
    /** The fleet whose turn is next comes first. */
    private final Map<String, Set<TrackedMachine>> byFleet = new LinkedHashMap<>();

    /** A name can pass to another fleet while it waits. */
    private final Map<TrackedMachine, String> queuedUnder = new HashMap<>();

    /** One that is queued already keeps its place. */
    void add(TrackedMachine machine) {
        String fleet = queuedUnder.computeIfAbsent(
                machine, any -> machine.state().order().fleet());
        byFleet.computeIfAbsent(fleet, any -> new LinkedHashSet<>()).add(machine);
    }

    /** The queue must not be empty. */
    TrackedMachine take() {
        String fleet = byFleet.keySet().iterator().next();
        Set<TrackedMachine> machines = requireNonNull(byFleet.remove(fleet));
        byFleet.put(fleet, machines);
        TrackedMachine next = machines.iterator().next();
        remove(next);
        return next;
    }

    void remove(TrackedMachine machine) {
        String fleet = queuedUnder.remove(machine);
        if (fleet != null) {
            Set<TrackedMachine> machines = requireNonNull(byFleet.get(fleet));
            machines.remove(machine);
            if (machines.isEmpty()) {
                byFleet.remove(fleet);
            }
        }
    }

    boolean contains(TrackedMachine machine) {
        return queuedUnder.containsKey(machine);
    }

    boolean isEmpty() {
        return queuedUnder.isEmpty();
    }
}
