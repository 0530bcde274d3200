package io.muster.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows that the simulation can fail: each bug is planted in the production source, and the seeds that CI runs must find it. */
class PlantedBugsTest {
    private static final long MOST_SEARCHED = 2000;

    /** Runs inside the mutant, and says how the seed ends. */
    public static final class Search implements LongFunction<String> {
        @Override
        public String apply(long seed) {
            try {
                Simulation.run(seed, null);
                return "";
            } catch (AssertionError failure) {
                return String.valueOf(failure.getMessage());
            }
        }
    }

    /** {@code -Dbugs=REGEX} chooses some by their description. */
    static Stream<PlantedBug> theSimulationFinds() {
        return PlantedBug.all().stream()
                .filter(bug -> Pattern.compile(System.getProperty("bugs", ""))
                        .matcher(bug.what())
                        .find());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void theSimulationFinds(PlantedBug bug, @TempDir Path scratch) throws IOException, ReflectiveOperationException {
        try (Mutant mutant = Mutant.of(Path.of(bug.file()), bug.sound(), bug.faulty(), scratch)) {
            LongFunction<?> search = (LongFunction<?>)
                    mutant.loadClass(Search.class.getName()).getConstructor().newInstance();
            String invariant = bug.caughtBy().getSimpleName();
            OptionalLong seed = LongStream.concat(
                            LongStream.of(bug.seed()),
                            SimulationTest.seeds(MOST_SEARCHED)
                                    .filter(each -> Simulation.hasPool(each) == Simulation.hasPool(bug.seed())))
                    .filter(each -> search.apply(each).toString().startsWith(invariant + ":"))
                    .findFirst();

            assertThat(seed).as("a seed that breaks " + invariant).isPresent();
            System.out.println(invariant + " catches " + bug + " at seed " + seed.getAsLong());
        }
    }
}
