package io.muster.messaging.runtime;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A wake-up call that is not lost if it comes before the wait. */
public final class Signal {
    private final BlockingQueue<Boolean> raised = new LinkedBlockingQueue<>(1);

    public void raise() {
        boolean unused = raised.offer(true);
    }

    public void await(Duration atMost) throws InterruptedException {
        Boolean unused = raised.poll(atMost.toMillis(), TimeUnit.MILLISECONDS);
    }
}
