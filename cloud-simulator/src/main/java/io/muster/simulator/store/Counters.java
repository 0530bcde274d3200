package io.muster.simulator.store;

/** Durable named counters. */
public final class Counters {
    private final Table<Long> counts;

    public Counters(Store store) {
        counts = store.table("counters", Long.class);
    }

    public long get(String name) {
        return counts.find(name).orElse(0L);
    }

    public long increment(String name) {
        return counts.put(name, get(name) + 1);
    }
}
