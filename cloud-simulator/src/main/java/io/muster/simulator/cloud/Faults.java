package io.muster.simulator.cloud;

import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The faults that wait for calls. A call is seen by each matching fault in turn, until one hits it. */
final class Faults {
    private static final int MAX_FAULTS = 1000;

    private final List<Fault> waiting = new ArrayList<>();

    void add(Fault fault, Cloud<?, ?> cloud) {
        Set<String> possible = fault.effect() instanceof Effect.FailBuild ? cloud.builds() : cloud.operations();
        if (possible.stream().noneMatch(fault::matches)) {
            throw new IllegalArgumentException(
                    "This fault cannot hit " + fault.operation() + "; it can hit " + new TreeSet<>(possible));
        }
        if (waiting.size() == MAX_FAULTS) {
            throw new IllegalArgumentException(MAX_FAULTS + " faults are waiting already");
        }
        waiting.add(fault);
    }

    /** A fault that fails builds passes over calls that build nothing, even if its pattern covers them. */
    Optional<Effect> draw(String operation, boolean builds) {
        for (int i = 0; i < waiting.size(); i++) {
            Fault fault = waiting.get(i);
            if (!fault.matches(operation) || (fault.effect() instanceof Effect.FailBuild && !builds)) {
                continue;
            }
            if (fault.skip() > 0) {
                waiting.set(i, new Fault(fault.operation(), fault.skip() - 1, fault.times(), fault.effect()));
                continue;
            }
            if (fault.times() == 1) {
                waiting.remove(i);
            } else if (fault.times() > 1) {
                waiting.set(i, new Fault(fault.operation(), 0, fault.times() - 1, fault.effect()));
            }
            return Optional.of(fault.effect());
        }
        return Optional.empty();
    }

    List<Fault> waiting() {
        return List.copyOf(waiting);
    }

    void clear() {
        waiting.clear();
    }
}
