package io.muster.simulation.world;

import io.muster.core.text.Durations;
import io.muster.engine.runtime.Loop;
import io.muster.engine.runtime.Scheduler;
import io.muster.engine.runtime.Signal;
import io.muster.provisioning.cloud.Permit;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs a process's loops and calls as tasks on the virtual clock. Nothing can wait, so every wait times out at once. */
public record VirtualScheduler(Daemon process) implements Scheduler {
    @Override
    public Loop loop(String name, Supplier<Duration> job) {
        return new VirtualLoop(process, job);
    }

    @Override
    public Signal signal() {
        return new Signal() {
            @Override
            public void raise() {}

            @Override
            public boolean await(Duration atMost, BooleanSupplier condition) {
                return condition.getAsBoolean();
            }
        };
    }

    @Override
    public Pool pool(String name) {
        World world = process.world;
        return new Pool() {
            @Override
            public <T> void submit(Supplier<T> call, Consumer<T> then) {
                process.after(world.latency(), () -> {
                    T result = call.get();
                    boolean slow = world.chance(world.weather.callFaults());
                    process.after(slow ? world.upTo(Permit.CALL_TIMEOUT) : world.latency(), () -> then.accept(result));
                });
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public long nanoTime() {
        return process.world.time.millis() * 1_000_000;
    }

    private static final class VirtualLoop implements Loop {
        private final Daemon process;
        private final Supplier<Duration> job;
        private boolean running;
        private long nextTurn = Long.MAX_VALUE;
        private Duration rest;

        VirtualLoop(Daemon process, Supplier<Duration> job) {
            this.process = process;
            this.job = job;
        }

        @Override
        public void start() {
            running = true;
            wake();
        }

        @Override
        public void wake() {
            turnAfter(process.world.latency());
        }

        @Override
        public void stop() {
            running = false;
        }

        private void turnAfter(Duration delay) {
            long at = process.world.time.millis() + delay.toMillis();
            if (running && at < nextTurn) {
                nextTurn = at;
                process.after(delay, () -> {
                    if (running && at == nextTurn) {
                        turn();
                    }
                });
            }
        }

        private void turn() {
            nextTurn = Long.MAX_VALUE;
            boolean worked = process.attempt(() -> rest = job.get());
            turnAfter(worked ? Durations.longer(rest, Duration.ofMillis(1)) : Duration.ofSeconds(1));
        }
    }
}
