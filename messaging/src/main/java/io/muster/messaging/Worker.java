package io.muster.messaging;

import io.muster.messaging.kafka.Progress;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.runtime.Loop;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.DueSteps;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Works off one lane of due steps on its own thread, once the service has caught up. */
public final class Worker {
    /** Only a dead replica's leftovers wait this long. */
    private static final Duration IDLE = Duration.ofSeconds(5);

    private static final Duration CATCHING_UP = Duration.ofMillis(250);

    private final String lane;
    private final Database database;
    private final DueSteps steps;
    private final Loop loop;

    /** {@code work} runs in the transaction that takes the names. */
    public Worker(String lane, Database database, DueSteps steps, Progress progress, Consumer<List<String>> work) {
        this.lane = lane;
        this.database = database;
        this.steps = steps;
        loop = new Loop(
                lane,
                () -> !progress.hasCaughtUp(Topic.EVENTS)
                        ? CATCHING_UP
                        : database.call(() -> {
                            List<String> names = steps.take(lane);
                            work.accept(names);
                            return names.size() == DueSteps.BATCH ? Duration.ZERO : IDLE;
                        }));
    }

    /** Makes the names due when the caller's transaction commits. */
    public void add(Stream<String> names) {
        List<DueSteps.Due> due =
                names.distinct().map(name -> new DueSteps.Due(lane, name)).toList();
        if (!due.isEmpty()) {
            steps.add(due);
            database.afterCommit(loop::wake);
        }
    }

    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
    }
}
