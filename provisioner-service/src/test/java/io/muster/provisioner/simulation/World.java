package io.muster.provisioner.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One run's time, chance and trace. Nothing else may be a source of either, or a seed would not replay. */
final class World {

    final Timeline time = new Timeline();
    final SplittableRandom random;
    Weather weather = Weather.CALM;

    /** Counts the places at which a process could have crashed. It does crash at number {@link #fatalPoint}. */
    long points;

    long fatalPoint = -1;

    private final Instant start = time.instant();
    private final Consumer<String> trace;
    private int ids;

    /** Without a {@code trace}, nothing is noted. */
    World(long seed, Consumer<String> trace) {
        random = new SplittableRandom(seed);
        this.trace = trace;
    }

    Instant now() {
        return time.instant();
    }

    String newId(String prefix) {
        return prefix + "-" + ++ids;
    }

    boolean chance(double probability) {
        return probability > 0 && random.nextDouble() < probability;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Duration upTo(Duration most) {
        return Duration.ofMillis(random.nextLong(most.toMillis() + 1));
    }

    Duration upToSeconds(int most) {
        return upTo(Duration.ofSeconds(most));
    }

    /** What a hop between two processes takes. */
    Duration latency() {
        return upTo(weather.latency()).plusMillis(1);
    }

    boolean crashesHere() {
        return ++points == fatalPoint || chance(weather.crashes());
    }

    void note(Supplier<String> line) {
        if (trace != null) {
            trace.accept("%9.3f %s".formatted(Duration.between(start, now()).toMillis() / 1000.0, line.get()));
        }
    }
}
