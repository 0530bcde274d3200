package io.muster.messaging.runtime;

import io.muster.engine.runtime.Signal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Checks the condition when it is raised, and twenty times a second for what another replica does. */
public final class PollingSignal implements Signal {
    private static final Duration POLL = Duration.ofMillis(50);

    private volatile CountDownLatch next = new CountDownLatch(1);

    @Override
    public synchronized void raise() {
        CountDownLatch passed = next;
        next = new CountDownLatch(1);
        passed.countDown();
    }

    @Override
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
