package io.muster.engine.offsets;

import io.muster.engine.log.Partition;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.runtime.Loop;
import io.muster.engine.runtime.Scheduler;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Keeps the consumer groups' offsets at what the service has dealt with and published, which tells a rebuilt service what
 * not to do again. A Kafka client's own commits would go back during a rebuild, and are not repeated if they fail.
 */
public final class OffsetCommitter {
    private static final Duration ROUND = Duration.ofSeconds(1);
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(2);

    private final Positions positions;
    private final OutboxRelay relay;
    private final Consumer<Map<Partition, Long>> commit;
    private final Loop loop;

    /** {@code commit} tells {@code positions} of each offset that it has committed. It may leave any for the next round. */
    public OffsetCommitter(
            Scheduler scheduler, Positions positions, OutboxRelay relay, Consumer<Map<Partition, Long>> commit) {
        this.positions = positions;
        this.relay = relay;
        this.commit = commit;
        loop = scheduler.loop("offset-committer", () -> {
            round();
            return ROUND;
        });
    }

    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
        round();
    }

    private void round() {
        Map<Partition, Long> reached = positions.uncommitted();
        if (!reached.isEmpty() && relay.flush(PUBLISH_WAIT)) {
            commit.accept(reached);
        }
    }
}
