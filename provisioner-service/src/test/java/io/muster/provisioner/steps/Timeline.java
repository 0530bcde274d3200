package io.muster.provisioner.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** A virtual clock with one thread of tasks. */
final class Timeline implements InstantSource {
    private record Task(Instant at, long order, Runnable work) {}

    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparing(Task::at).thenComparingLong(Task::order));
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private long scheduled;

    @Override
    public Instant instant() {
        return now;
    }

    void after(Duration delay, Runnable work) {
        tasks.add(new Task(now.plus(delay), scheduled++, work));
    }

    void run(Duration length) {
        runUntil(length, () -> false);
    }

    /** Stops early, and says so, if the condition comes to hold. */
    boolean runUntil(Duration atMost, BooleanSupplier condition) {
        Instant end = now.plus(atMost);
        int atThisInstant = 0;
        while (!condition.getAsBoolean()) {
            if (tasks.isEmpty() || tasks.peek().at().isAfter(end)) {
                now = end;
                return false;
            }
            Task task = tasks.remove();
            atThisInstant = task.at().equals(now) ? atThisInstant + 1 : 0;
            assertThat(atThisInstant).as("tasks run without time passing").isLessThan(100_000);
            now = task.at();
            task.work().run();
        }
        return true;
    }
}
