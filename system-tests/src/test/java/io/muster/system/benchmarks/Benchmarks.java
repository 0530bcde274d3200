package io.muster.system.benchmarks;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the benchmarks one after the other, and prints their figures. */
public final class Benchmarks {
    private static final String OPENSTACK = "--openstack=";

    private static final String FORMER = "--former=";

    private Benchmarks() {}

    public static void main(String[] arguments) throws Exception {
        Releases releases = new Releases(option(arguments, FORMER));
        Map<String, Benchmark> all = new LinkedHashMap<>();
        all.put("throughput", new Throughput());
        all.put("starting", new Starting(releases));
        all.put("side-by-side", new SideBySide(releases));
        all.put("latency", new Latency());
        all.put("isolation", new Isolation());
        all.put("observing", new Observing());
        all.put("fleet-calls", new FleetCalls());
        all.put("waiting", new Waiting());
        all.put("readiness", new Readiness());
        all.put("pools", new Pools());
        all.put("replicas", new Replicas());
        all.put("scale", new Scale());
        all.put("churn", new Churn());
        all.put("rate-limits", new RateLimits());
        all.put("calls", new Calls(option(arguments, OPENSTACK)));
        List<String> named = Stream.of(arguments)
                .filter(word -> !word.startsWith(OPENSTACK) && !word.startsWith(FORMER))
                .toList();
        if (!all.keySet().containsAll(named)) {
            System.err.println(
                    "Usage: system-tests/benchmark [" + OPENSTACK + "CLOUDS.YAML] [" + FORMER + "CHECKOUT] [NAME...]");
            System.err.println("The names are " + String.join(", ", all.keySet()) + ".");
            System.exit(1);
        }
        Report report = new Report(System.out);
        report.hardware();
        FirstStart.run(report);
        boolean failed = false;
        for (String name : named.isEmpty() ? all.keySet() : named) {
            report.section(name);
            try {
                all.get(name).run(report);
            } catch (Exception | AssertionError e) {
                e.printStackTrace();
                failed = true;
            }
        }
        System.exit(failed ? 1 : 0);
    }

    private static Optional<Path> option(String[] arguments, String prefix) {
        return Stream.of(arguments)
                .filter(word -> word.startsWith(prefix))
                .map(word -> Path.of(word.substring(prefix.length())).toAbsolutePath())
                .findFirst();
    }
}
