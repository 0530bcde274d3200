package io.muster.messaging.runtime;

import io.muster.engine.runtime.Loop;
import io.muster.engine.runtime.Scheduler;
import io.muster.engine.runtime.Signal;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Gives each loop a thread of its own. */
public final class ThreadScheduler implements Scheduler {
    @Override
    public Loop loop(String name, Supplier<Duration> job) {
        return new ThreadLoop(name, job);
    }

    @Override
    public Signal signal() {
        return new PollingSignal();
    }

    @Override
    public Pool pool(String name) {
        ExecutorService threads = Executors.newCachedThreadPool(Threads.named(name));
        return new Pool() {
            @Override
            public <T> void submit(Supplier<T> call, Consumer<T> then) {
                threads.execute(() -> then.accept(call.get()));
            }

            @Override
            public void close() {
                threads.shutdownNow();
            }
        };
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }
}
