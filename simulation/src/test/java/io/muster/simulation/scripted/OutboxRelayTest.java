package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.Outbox;
import io.muster.engine.outbox.OutboxMessage;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.runtime.Loop;
import io.muster.engine.runtime.Scheduler;
import io.muster.engine.runtime.Signal;
import io.muster.engine.store.Store;
import io.muster.simulation.memory.MemoryDatabase;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.memory.MemoryStore;
import io.muster.simulation.world.Timeline;
import java.time.Duration;
import java.util.Collections;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** How long a request waits for its own records. */
class OutboxRelayTest {
    private static final Duration ROUND = Duration.ofMillis(100);

    private final Timeline time = new Timeline();
    private final Store store = new MemoryStore(new MemoryDatabase(), time, () -> {});
    private final MemoryLog log = new MemoryLog(time);
    private final RoundsWhileWaiting scheduler = new RoundsWhileWaiting();
    private final OutboxRelay relay = new OutboxRelay(store, log, scheduler);

    @Test
    void itWaitsForAllOfABacklogAndNoLonger() {
        post(2500);
        relay.awaitOwn(Duration.ofSeconds(1));
        relay.awaitOwn(Duration.ofSeconds(1));

        assertThat(log.records(new Partition(Topic.REPLIES, 0))).hasSize(2500);
        assertThat(scheduler.rounds).isEqualTo(3);
    }

    @Test
    void itDoesNotWaitForAnOutboxThatNeverEmpties() {
        post(2500);
        log.onAppend(record -> post(1));
        relay.awaitOwn(ROUND.multipliedBy(30));

        assertThat(log.records(new Partition(Topic.REPLIES, 0))).hasSizeGreaterThan(2500);
        assertThat(scheduler.rounds).isLessThan(10);
    }

    @Test
    void aRoundThatBeganBeforeTheCommitDoesNotCount() {
        post(1);
        log.onAppend(record -> {
            if (record.offset() == 0) {
                post(1);
            }
        });
        relay.awaitOwn(Duration.ofSeconds(1));
        assertThat(scheduler.rounds).isEqualTo(1);

        relay.awaitOwn(Duration.ofSeconds(1));
        assertThat(log.records(new Partition(Topic.REPLIES, 0))).hasSize(2);
    }

    @Test
    void aRoundThatAnotherReplicaKeepsOutDoesNotCount() {
        post(1);
        store.run(() -> {
            assertThat(store.outbox().tryLock()).isTrue();
            relay.awaitOwn(Duration.ofSeconds(1));
        });

        assertThat(scheduler.rounds).isEqualTo(9);
    }

    private void post(int count) {
        OutboxMessage message = new OutboxMessage(Topic.REPLIES, "key", "value", "Reply", "id", time.instant());
        store.run(() -> new Outbox("test", store, relay).post(Collections.nCopies(count, message)));
    }

    /** The relay runs only while somebody waits for it, and each of its rounds takes {@link #ROUND}. */
    private static final class RoundsWhileWaiting implements Scheduler, Signal, Loop {
        private Supplier<Duration> job;
        private int rounds;

        @Override
        public boolean await(Duration atMost, BooleanSupplier condition) {
            for (long left = atMost.dividedBy(ROUND); left > 0 && !condition.getAsBoolean(); left--) {
                rounds++;
                Duration unused = job.get();
            }
            return condition.getAsBoolean();
        }

        @Override
        public Loop loop(String name, Supplier<Duration> job) {
            this.job = job;
            return this;
        }

        @Override
        public Signal signal() {
            return this;
        }

        @Override
        public Pool pool(String name) {
            throw new UnsupportedOperationException();
        }

        @Override
        public long nanoTime() {
            return 0;
        }

        @Override
        public void raise() {}

        @Override
        public void start() {}

        @Override
        public void wake() {}

        @Override
        public void stop() {}
    }
}
