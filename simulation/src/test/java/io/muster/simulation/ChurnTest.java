package io.muster.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.CloudKind;
import io.muster.engine.log.LoggedEvent;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.KeepHistory;
import io.muster.simulation.invariants.NeverSomeoneElses;
import io.muster.simulation.invariants.NeverStuck;
import io.muster.simulation.invariants.NeverTwice;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.services.Deployment;
import io.muster.simulation.world.Weather;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Names come and go under a short history, while processes die, stay away for longer than that history, and lose their databases. */
class ChurnTest {
    private static final Duration KEEP = Duration.ofMinutes(3);
    private static final int BLOWS = 60;

    static LongStream seeds() {
        long first = Long.getLong("firstSeed", 0);
        return LongStream.range(first, first + Long.getLong("churnSeeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyServiceEndsWithWhatTheWholeLogComesTo(long seed) {
        World world = new World(seed, Boolean.getBoolean("trace") ? System.out::println : null);
        world.keepHistory = new KeepHistory(KEEP);
        Installation muster = new Installation(world, List.of(world.pick(CloudKind.all())));
        NeverTwice neverTwice = new NeverTwice(muster);
        new NeverSomeoneElses(muster);
        NeverStuck neverStuck = new NeverStuck(muster);
        Simulation.failingOnSwallowedBugs(() -> {
            Weather drawn = Weather.draw(world);
            // An instance that shows later than the history is kept is a stray, and no test of this.
            world.weather = new Weather(drawn.crashes(), drawn.outages(), 0, false, drawn.latency(), Duration.ZERO);
            for (int i = 0; i < BLOWS; i++) {
                blow(muster);
                world.time.run(world.upToSeconds(world.chance(0.2) ? 200 : 10));
            }
            world.weather = Weather.CALM;
            neverStuck.allComeToRest();
            neverTwice.cloudsHoldWhatStatusNames();
            assertThatAllAgree(muster);

            Storm.NAMES.forEach(muster.operator::destroy);
            neverStuck.allComeToRest();
            world.time.run(KEEP.multipliedBy(2));
            assertThat(muster.resources()).isEmpty();
            assertThat(muster.log.machines()).isEmpty();
            assertThatAllAgree(muster);
        });
        for (Partition partition : MemoryLog.partitionsOf(Topic.EVENTS)) {
            assertThat(muster.services.log.records(partition).stream().skip(muster.services.log.start(partition)))
                    .allMatch(record -> LoggedEvent.of(record).marker() != null);
        }
    }

    private static void blow(Installation muster) {
        World world = muster.world;
        String name = world.pick(Storm.NAMES);
        Deployment<?> service = world.pick(muster.services.all);
        switch (world.random.nextInt(10)) {
            case 0, 1, 2 -> muster.operator.replace(name, Specs.modest(muster.accounts.get(0).cloud));
            case 3, 4, 5, 6 -> muster.operator.destroy(name);
            case 7 -> world.pick(service.replicas).freeze(world.upToSeconds(60));
            case 8 -> {
                // What waits in an outbox for longer than the history is kept is a stated limit.
                if (service.database.unpublished().isEmpty()) {
                    Duration downtime = world.upTo(KEEP.multipliedBy(3));
                    service.replicas.forEach(replica -> replica.kill(downtime));
                }
            }
            default -> {
                if (service.database.unpublished().isEmpty()) {
                    service.restore(true);
                }
            }
        }
    }

    private static void assertThatAllAgree(Installation muster) {
        for (Deployment<?> service : muster.services.all) {
            for (String name : Storm.NAMES) {
                assertThat(service.database.journal(name)).as(service.name).isEqualTo(muster.log.journal(name));
            }
        }
        for (String name : Storm.NAMES) {
            Journal journal = muster.log.journal(name);
            assertThat(muster.services.statusTables.listedVersion(name))
                    .isEqualTo(journal.isEmpty() ? null : journal.version());
        }
    }
}
