package io.muster.engine;

import io.muster.engine.log.Topic;
import io.muster.engine.runtime.Loop;
import io.muster.engine.store.DueSteps;
import io.muster.engine.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Works off one lane of due steps, once the service has caught up. */
public final class QueueWorker {
    /** Only a dead replica's leftovers wait this long. */
    private static final Duration IDLE = Duration.ofSeconds(5);

    private static final Duration CATCHING_UP = Duration.ofMillis(250);

    private final String lane;
    private final Store store;
    private final Loop loop;

    /** {@code work} runs in the transaction that takes the names. */
    public QueueWorker(String lane, Engine engine, Consumer<List<String>> work) {
        this.lane = lane;
        store = engine.store();
        loop = engine.scheduler()
                .loop(
                        lane,
                        () -> engine.progress().hasCaughtUp(Topic.EVENTS)
                                ? store.call(() -> round(work))
                                : CATCHING_UP);
    }

    /** Makes the names due when the caller's transaction commits. */
    public void add(Stream<String> names) {
        List<DueSteps.Due> due =
                names.distinct().map(name -> new DueSteps.Due(lane, name)).toList();
        if (!due.isEmpty()) {
            store.dueSteps().add(due);
            store.afterCommit(loop::wake);
        }
    }

    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
    }

    private Duration round(Consumer<List<String>> work) {
        List<String> names = store.dueSteps().take(lane);
        if (!names.isEmpty()) {
            work.accept(names);
        }
        return names.size() == DueSteps.BATCH ? Duration.ZERO : IDLE;
    }
}
