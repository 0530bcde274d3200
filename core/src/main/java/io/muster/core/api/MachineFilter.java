package io.muster.core.api;

import io.muster.core.lifecycle.Phase;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A machine must have one of the values of each set that is not empty, and all the labels. */
public record MachineFilter(
        Set<String> names,
        Set<String> fleets,
        Set<String> accounts,
        Set<Phase> phases,
        Set<String> labels,
        Set<String> holds,
        Set<String> pools) {

    public boolean matches(Facets machine) {
        return allows(names, machine.name())
                && allows(fleets, machine.fleet())
                && allows(accounts, machine.account())
                && allows(phases, machine.phase())
                && allows(holds, machine.hold())
                && allows(pools, machine.pool())
                && (labels.isEmpty() || machine.labelPairs().containsAll(labels));
    }

    private static <T> boolean allows(Set<T> wanted, @Nullable T value) {
        return wanted.isEmpty() || (value != null && wanted.contains(value));
    }
}
