package io.muster.simulation.world;

import io.muster.core.api.ProblemException;
import io.muster.engine.log.LogUnavailableException;
import io.muster.simulation.memory.MemoryStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs tasks until it is killed, which loses them, or frozen, which puts them off. */
public class Daemon {

    /** An error, so that no code under test can catch it. */
    private static final class Crash extends Error {
        Crash() {
            super(null, null, false, false);
        }
    }

    public final String name;
    public final World world;

    private final List<Runnable> putOff = new ArrayList<>();
    private int life;
    private boolean alive;
    private boolean frozen;

    public Daemon(String name, World world) {
        this.name = name;
        this.world = world;
    }

    /** Begins a life, with nothing in memory. */
    protected void boot() {}

    /** It has begun or ceased to run. */
    protected void runningChanged() {}

    public final boolean isRunning() {
        return alive && !frozen;
    }

    public final void after(Duration delay, Runnable task) {
        int born = life;
        if (alive) {
            world.time.after(delay, () -> runIn(born, task));
        }
    }

    /** Runs the task at once, and says whether it got to its end. */
    public final boolean attempt(Runnable task) {
        try {
            world.running = this;
            task.run();
            return true;
        } catch (Crash crash) {
            kill(world.upToSeconds(10));
            return false;
        } catch (MemoryStore.Outage | LogUnavailableException outage) {
            return false;
        } catch (ProblemException problem) {
            if (problem.problem().status() != 503) {
                throw problem;
            }
            return false;
        }
    }

    public final void mayCrash() {
        if (world.crashesHere()) {
            throw new Crash();
        }
    }

    /** For the moments just before and after a commit. */
    public final void mayCrashOrLoseDatabase() {
        mayCrash();
        if (world.chance(world.weather.outages() / 4)) {
            throw new MemoryStore.Outage();
        }
    }

    public final void kill(Duration downtime) {
        world.note(() -> name + " is down for " + downtime);
        int born = ++life;
        alive = false;
        frozen = false;
        putOff.clear();
        runningChanged();
        world.time.after(downtime, () -> {
            if (born == life) {
                alive = true;
                boot();
                runningChanged();
            }
        });
    }

    public final void freeze(Duration length) {
        int born = life;
        if (!isRunning()) {
            return;
        }
        world.note(() -> name + " is frozen for " + length);
        frozen = true;
        runningChanged();
        world.time.after(length, () -> {
            if (born == life) {
                frozen = false;
                // Its threads wake in any order.
                putOff.forEach(task -> after(world.latency(), task));
                putOff.clear();
                runningChanged();
            }
        });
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
