package io.muster.system.benchmarks;

import io.muster.system.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Figures that are taken by turns on this release and a former one. Each round has its own ratio, since the cores' pace drifts. */
final class Comparison {
    private final Releases releases;
    private final Map<String, Map<Path, List<Double>>> byMeasure = new LinkedHashMap<>();

    Comparison(Releases releases) {
        this.releases = releases;
    }

    void add(String measure, Path release, double value) {
        byMeasure
                .computeIfAbsent(measure, any -> new HashMap<>())
                .computeIfAbsent(release, any -> new ArrayList<>())
                .add(value);
    }

    void print(Report report) {
        byMeasure.forEach((measure, values) -> {
            List<Double> own = values.get(Program.CHECKOUT);
            report.figure(
                    measure,
                    "%s%s",
                    Samples.of(own),
                    releases.former()
                            .map(values::get)
                            .map(former -> "; formerly " + Samples.of(former) + "; ratio " + ratios(own, former))
                            .orElse(""));
        });
    }

    private static Samples ratios(List<Double> own, List<Double> former) {
        return Samples.of(IntStream.range(0, own.size())
                .mapToObj(round -> own.get(round) / former.get(round))
                .toList());
    }
}
