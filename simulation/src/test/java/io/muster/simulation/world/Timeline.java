package io.muster.simulation.world;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** A virtual clock that counts milliseconds, with one thread of tasks. */
public final class Timeline implements InstantSource {

    private static final int MOST_TASKS_AT_ONE_INSTANT = 100_000;

    private record Task(long at, long order, Runnable work) implements Comparable<Task> {
        @Override
        public int compareTo(Task other) {
            return at != other.at ? Long.compare(at, other.at) : Long.compare(order, other.order);
        }
    }

    private final PriorityQueue<Task> tasks = new PriorityQueue<>();
    private long now = Instant.parse("2030-01-01T00:00:00Z").toEpochMilli();
    private long scheduled;

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(now);
    }

    @Override
    public long millis() {
        return now;
    }

    /** The delay is rounded up, so that the task never runs early. */
    public void after(Duration delay, Runnable work) {
        tasks.add(new Task(now + delay.plusNanos(999_999).toMillis(), scheduled++, work));
    }

    public void run(Duration length) {
        runUntil(length, () -> false);
    }

    /** Stops early, and says so, if the condition comes to hold. */
    public boolean runUntil(Duration atMost, BooleanSupplier condition) {
        long end = now + atMost.toMillis();
        int atThisInstant = 0;
        while (!condition.getAsBoolean()) {
            if (tasks.isEmpty() || tasks.peek().at() > end) {
                now = end;
                return false;
            }
            Task task = tasks.remove();
            atThisInstant = task.at() == now ? atThisInstant + 1 : 0;
            if (atThisInstant > MOST_TASKS_AT_ONE_INSTANT) {
                throw new AssertionError("Tasks run without time passing");
            }
            now = task.at();
            task.work().run();
        }
        return true;
    }
}
