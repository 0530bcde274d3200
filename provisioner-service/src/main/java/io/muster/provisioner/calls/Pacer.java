package io.muster.provisioner.calls;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Spaces requests evenly. It saves up no burst, since the cloud's own limiter may count in any window. */
final class Pacer {
    private final long gapNanos;
    private long nextNanos;

    Pacer(double perSecond, long nowNanos) {
        gapNanos = Math.round(TimeUnit.SECONDS.toNanos(1) / perSecond);
        nextNanos = nowNanos;
    }

    /** Takes the next free turn, and says how long it is until then. */
    synchronized Duration reserve(long nowNanos) {
        long waitNanos = Math.max(0, nextNanos - nowNanos);
        nextNanos = nowNanos + waitNanos + gapNanos;
        return Duration.ofNanos(waitNanos);
    }
}
