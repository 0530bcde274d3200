package io.muster.simulation.world;

import io.muster.engine.retention.KeepHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One run's time, chance and trace. Nothing else may be a source of either, or a seed would not replay. */
public final class World {
    /** {@code MUSTER_KEEP_HISTORY} for the processes that start from now on. */
    public KeepHistory keepHistory;

    public final Timeline time = new Timeline();
    public final SplittableRandom random;
    public Weather weather = Weather.CALM;
    public boolean skewsClocks = true;

    /** The process whose task runs, or ran last. */
    public Daemon running;

    /** Counts the places at which a process could have crashed. It does crash at number {@link #fatalPoint}. */
    public long points;

    public long fatalPoint = -1;

    private final Instant start = time.instant();
    private final Consumer<String> trace;
    private int ids;

    /** Without a {@code trace}, nothing is noted. */
    public World(long seed, Consumer<String> trace) {
        random = new SplittableRandom(seed);
        this.trace = trace;
    }

    public Instant now() {
        return time.instant();
    }

    public String newId(String prefix) {
        return prefix + "-" + ++ids;
    }

    public boolean chance(double probability) {
        return probability > 0 && random.nextDouble() < probability;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public Duration upTo(Duration most) {
        return Duration.ofMillis(random.nextLong(most.toMillis() + 1));
    }

    public Duration upToSeconds(int most) {
        return upTo(Duration.ofSeconds(most));
    }

    /** What a hop between two processes takes. */
    public Duration latency() {
        return upTo(weather.latency()).plusMillis(1);
    }

    boolean crashesHere() {
        return ++points == fatalPoint || chance(weather.crashes());
    }

    public void note(Supplier<String> line) {
        if (trace != null) {
            trace.accept("%9.3f %s".formatted(Duration.between(start, now()).toMillis() / 1000.0, line.get()));
        }
    }
}
