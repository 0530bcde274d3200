package io.muster.core.spec;

import java.util.List;

/**
 * What a pool's members are made from.
 *
 * @param entries the pool's own keys, and then each entry of its {@code overflow} laid over those
 */
public record PoolSpec(List<MachineSpec> entries, boolean spread) {

    /** The spec of the member with this number, in that entry. */
    public MachineSpec forMember(int entry, int number) {
        return spread ? entries.get(entry).startingAt(number - 1) : entries.get(entry);
    }

    public MachineSpec first() {
        return entries.get(0);
    }
}
