package io.muster.system.benchmarks;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Several measurements of one thing. */
record Samples(List<Double> sorted) {
    interface Measurement {
        double take(int round) throws Exception;
    }

    static Samples of(Collection<Double> values) {
        return new Samples(values.stream().sorted().toList());
    }

    static Samples take(int rounds, Measurement measurement) throws Exception {
        List<Double> values = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            values.add(measurement.take(round));
        }
        return of(values);
    }

    static double millis(Instant from, Instant to) {
        return Duration.between(from, to).toNanos() / 1e6;
    }

    static double seconds(Instant from, Instant to) {
        return millis(from, to) / 1000;
    }

    Samples and(Samples more) {
        return of(Stream.concat(sorted.stream(), more.sorted.stream()).toList());
    }

    double median() {
        return percentile(50);
    }

    /** By nearest rank. */
    double percentile(int percent) {
        return sorted.get(Math.max(0, (int) Math.ceil(sorted.size() * percent / 100.0) - 1));
    }

    /** The ratio of the medians, and the least and most that any two samples give. */
    String ratioTo(Samples other) {
        return String.format(
                Locale.ROOT,
                "%.2f (%.2f to %.2f)",
                median() / other.median(),
                percentile(0) / other.percentile(100),
                percentile(100) / other.percentile(0));
    }

    @Override
    public String toString() {
        String number = median() < 10 ? "%.2f" : "%.1f";
        return String.format(
                Locale.ROOT,
                "# (# to #, n=%d)".replace("#", number),
                median(),
                percentile(0),
                percentile(100),
                sorted.size());
    }
}
