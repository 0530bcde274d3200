package io.muster.core.spec;

/** The least that a size must have. */
public record Hardware(int cores, int memoryMib) {

    public boolean isMetBy(long offeredCores, long offeredMemoryMib) {
        return offeredCores >= cores && offeredMemoryMib >= memoryMib;
    }

    @Override
    public String toString() {
        return cores + (cores == 1 ? " core and " : " cores and ") + memoryMib + " MiB";
    }
}
