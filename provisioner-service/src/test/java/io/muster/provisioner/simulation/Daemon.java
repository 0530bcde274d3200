package io.muster.provisioner.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Runs tasks until it is killed, which loses them, or frozen, which puts them off. */
class Daemon {

    /** An error, so that no code under test can catch it. */
    private static final class Crash extends Error {
        Crash() {
            super(null, null, false, false);
        }
    }

    /** A database that did not answer. */
    private static final class Outage extends RuntimeException {
        Outage() {
            super(null, null, false, false);
        }
    }

    final String name;
    final World world;

    private final List<Runnable> putOff = new ArrayList<>();
    private int life;
    private boolean alive;
    private boolean frozen;

    Daemon(String name, World world) {
        this.name = name;
        this.world = world;
    }

    /** Begins a life, with nothing in memory. */
    void boot() {}

    final boolean isRunning() {
        return alive && !frozen;
    }

    final void after(Duration delay, Runnable task) {
        int born = life;
        if (alive) {
            world.time.after(delay, () -> runIn(born, task));
        }
    }

    /** Runs the task at once, and says whether it got to its end. */
    final boolean attempt(Runnable task) {
        try {
            task.run();
            return true;
        } catch (Crash crash) {
            kill(world.upToSeconds(10));
            return false;
        } catch (Outage outage) {
            return false;
        }
    }

    final void mayCrash() {
        if (world.crashesHere()) {
            throw new Crash();
        }
    }

    /** A transaction. It may fail before its commit, or only seem to. */
    final <T> T commit(Supplier<T> work) {
        mayCrash();
        mayFail();
        T result = work.get();
        mayCrash();
        mayFail();
        return result;
    }

    final void kill(Duration downtime) {
        world.note(() -> name + " is down for " + downtime);
        int born = ++life;
        alive = false;
        frozen = false;
        putOff.clear();
        world.time.after(downtime, () -> {
            if (born == life) {
                alive = true;
                boot();
            }
        });
    }

    final void freeze(Duration length) {
        int born = life;
        if (!isRunning()) {
            return;
        }
        world.note(() -> name + " is frozen for " + length);
        frozen = true;
        world.time.after(length, () -> {
            if (born == life) {
                frozen = false;
                // Its threads wake in any order.
                putOff.forEach(task -> after(world.latency(), task));
                putOff.clear();
            }
        });
    }

    private void mayFail() {
        if (world.chance(world.weather.outages() / 4)) {
            throw new Outage();
        }
    }

    private void runIn(int born, Runnable task) {
        if (born != life) {
            return;
        }
        if (frozen) {
            putOff.add(task);
        } else if (!attempt(task)) {
            after(Duration.ofSeconds(1), task);
        }
    }
}
