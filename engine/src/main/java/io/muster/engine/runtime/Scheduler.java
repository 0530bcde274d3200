package io.muster.engine.runtime;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** All threads and all waiting, so that a simulation can run the engine on one thread and a virtual clock. */
public interface Scheduler {
    /** The job returns the longest that it may rest. If it throws, it is run again a second later. */
    Loop loop(String name, Supplier<Duration> job);

    Signal signal();

    /** Has as many threads as it has calls in flight, so the caller must bound those. */
    Pool pool(String name);

    /** For measuring lengths of time. Unlike a clock, it is never set. */
    long nanoTime();

    interface Pool {
        /** Runs a call that blocks, and then passes its result on. */
        <T> void submit(Supplier<T> call, Consumer<T> then);

        void close();
    }
}
