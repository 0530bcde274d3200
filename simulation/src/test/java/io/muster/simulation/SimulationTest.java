package io.muster.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.muster.core.spec.CloudKind;
import io.muster.simulation.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dseeds=N} runs more seeds, from {@code -DfirstSeed}. {@code -Dseed=N} runs one, and prints all that happens in it. */
class SimulationTest {

    private static final long SEEDS = 250;

    private static final String REPLAY =
            "./mvnw -q test -Dquick -pl simulation -am -Dsurefire.failIfNoSpecifiedTests=false -Dtest='SimulationTest#noSeed*' -Dseed=";

    static LongStream seeds(long byDefault) {
        long first = Long.getLong("firstSeed", 0);
        return LongStream.range(first, first + Long.getLong("seeds", byDefault));
    }

    @Test
    void noSeedBreaksAPromise() {
        Long only = Long.getLong("seed");
        if (only != null) {
            run(only, System.out::println);
        } else {
            seeds(SEEDS).forEach(seed -> run(seed, null));
        }
    }

    @Test
    void aSeedAlwaysPlaysTheSame() {
        for (long seed = 0; seed < 10; seed++) {
            List<String> first = new ArrayList<>();
            List<String> second = new ArrayList<>();

            Simulation.run(seed, first::add);
            Simulation.run(seed, second::add);

            assertThat(second).hasSizeGreaterThan(20).isEqualTo(first);
        }
    }

    @ParameterizedTest
    @MethodSource("io.muster.core.spec.CloudKind#all")
    void aCrashBeforeOrAfterAnyOneWriteOrCallChangesNothing(CloudKind cloud) {
        World unharmed = new World(0, null);
        new Simulation(unharmed, List.of(cloud)).liveOneLife();
        assertThat(unharmed.points).isGreaterThan(100);

        for (long point = 1; point <= unharmed.points; point++) {
            World world = new World(0, null);
            world.fatalPoint = point;

            assertThatCode(new Simulation(world, List.of(cloud))::liveOneLife)
                    .as("a crash at point %d", point)
                    .doesNotThrowAnyException();
        }
    }

    private static void run(long seed, Consumer<String> trace) {
        try {
            Simulation.run(seed, trace);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("Seed " + seed + ": " + e.getMessage() + "\nReplay it with: " + REPLAY + seed, e);
        }
    }
}
