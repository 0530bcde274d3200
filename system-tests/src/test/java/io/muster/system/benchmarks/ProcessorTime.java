package io.muster.system.benchmarks;

import static java.util.stream.Collectors.joining;

import io.muster.system.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The processor seconds that each of a stack's programs has used, with its children. It needs Linux's {@code /proc}. */
record ProcessorTime(Map<String, Double> seconds) {
    private static final double TICKS_A_SECOND = 100;
    private static final String SIMULATOR = "simulator";

    static ProcessorTime of(Stack stack) {
        Map<String, Double> seconds = new TreeMap<>();
        Stack.parse(stack.read("stack.json")).path("pids").properties().forEach(program -> {
            ProcessHandle process =
                    ProcessHandle.of(program.getValue().asLong()).orElseThrow();
            seconds.put(
                    program.getKey(),
                    used(process)
                            + process.descendants()
                                    .mapToDouble(ProcessorTime::used)
                                    .sum());
            seconds.put("supervisor", used(process.parent().orElseThrow()));
        });
        return new ProcessorTime(seconds);
    }

    /** What was used since then, times a factor. */
    ProcessorTime since(ProcessorTime earlier, double factor) {
        Map<String, Double> used = new TreeMap<>(seconds);
        used.replaceAll((name, now) -> (now - earlier.seconds.get(name)) * factor);
        return new ProcessorTime(used);
    }

    /** The simulator stands for the cloud, and is no part of Muster. */
    double ofMuster() {
        return seconds.values().stream().mapToDouble(Double::doubleValue).sum() - seconds.getOrDefault(SIMULATOR, 0.0);
    }

    /** Its own time, and that of the children which it has seen end. */
    private static double used(ProcessHandle process) {
        try {
            String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"));
            return Stream.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1))
                            .skip(11)
                            .limit(4)
                            .mapToLong(Long::parseLong)
                            .sum()
                    / TICKS_A_SECOND;
        } catch (IOException ended) {
            return 0;
        }
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.2f", ofMuster())
                + seconds.entrySet().stream()
                        .map(each -> String.format(
                                Locale.ROOT, "%s %.2f", each.getKey().replace("-service", ""), each.getValue()))
                        .collect(joining(", ", " without the simulator (", ")"));
    }
}
