package io.muster.stack;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Bounded waits for what the system gives no notice of, such as the end of another's child. */
final class Patience {
    private static final long POLL_MILLIS = 100;

    private Patience() {}

    /** Returns whether the condition came true in time. */
    static boolean await(Duration limit, BooleanSupplier condition) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            Thread.sleep(POLL_MILLIS);
        }
        return true;
    }
}
