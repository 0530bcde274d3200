package io.muster.engine.runtime;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Lets threads wait for a condition that this replica announces, and that another may bring about silently. */
public interface Signal {
    /** Has every waiter check its condition now. */
    void raise();

    /** Whether the condition came to hold in time. */
    boolean await(Duration atMost, BooleanSupplier condition);
}
