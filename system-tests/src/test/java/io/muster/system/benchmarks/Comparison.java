package io.muster.system.benchmarks;

import io.muster.system.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Figures that are taken by turns on this release and a former one. */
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
            Samples own = Samples.of(values.get(Program.CHECKOUT));
            report.figure(
                    measure,
                    "%s%s",
                    own,
                    releases.former()
                            .map(values::get)
                            .map(Samples::of)
                            .map(former -> "; formerly " + former + "; ratio " + own.ratioTo(former))
                            .orElse(""));
        });
    }
}
