package io.muster.messaging.runtime;

/** Priorities for start and stop observers, which run lowest first. */
public final class ObserverOrder {
    public static final int FIRST = 1000;
    public static final int LAST = 4000;

    private ObserverOrder() {}
}
