package io.muster.web;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Each caller's share of requests: a steady rate, of which ten seconds' worth may be used at once. */
public final class TokenBuckets {
    private static final long BURST_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final int FORGET_IDLE_ABOVE = 10_000;

    private final long costNanos;

    /** When each caller would have paid off all its requests so far. */
    private final Map<String, Long> paidOffNanos = new HashMap<>();

    public TokenBuckets(int perSecond) {
        costNanos = TimeUnit.SECONDS.toNanos(1) / perSecond;
    }

    /** Takes one request from the caller's share, if there is one left. A refused request costs nothing. */
    public synchronized boolean take(String caller, long nowNanos) {
        long debtNanos = Math.max(0, paidOffNanos.getOrDefault(caller, nowNanos) - nowNanos) + costNanos;
        if (debtNanos > BURST_NANOS) {
            return false;
        }
        if (paidOffNanos.size() > FORGET_IDLE_ABOVE) {
            paidOffNanos.values().removeIf(paidOff -> paidOff - nowNanos <= 0);
        }
        paidOffNanos.put(caller, nowNanos + debtNanos);
        return true;
    }
}
