package io.muster.messaging.runtime;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Lets threads wait for a condition in the database, which this replica announces and another may bring about silently. */
public final class Ticker {
    private static final Duration POLL = Duration.ofMillis(50);

    private volatile CountDownLatch next = new CountDownLatch(1);

    public synchronized void tick() {
        CountDownLatch passed = next;
        next = new CountDownLatch(1);
        passed.countDown();
    }

    /** Whether the condition came to hold in time. */
    public boolean await(Duration atMost, BooleanSupplier condition) {
        long deadline = System.nanoTime() + atMost.toNanos();
        try {
            while (true) {
                CountDownLatch tick = next;
                if (condition.getAsBoolean()) {
                    return true;
                }
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    return false;
                }
                boolean unused = tick.await(Math.min(left, POLL.toNanos()), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
