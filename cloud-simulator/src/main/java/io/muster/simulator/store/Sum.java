package io.muster.simulator.store;

import java.util.function.ToLongFunction;

/** A running total over a table, so that a quota check reads no rows. */
public final class Sum<T> implements Table.Derived<T> {
    private final ToLongFunction<T> amount;
    private long total;

    Sum(ToLongFunction<T> amount) {
        this.amount = amount;
    }

    public long total() {
        return total;
    }

    @Override
    public void add(long position, T row) {
        total += amount.applyAsLong(row);
    }

    @Override
    public void remove(long position, T row) {
        total -= amount.applyAsLong(row);
    }
}
