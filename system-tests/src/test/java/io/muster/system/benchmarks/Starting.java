package io.muster.system.benchmarks;

import io.muster.system.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** The time of {@code muster up}, and the memory of the idle stack, by turns with a former release. */
record Starting(Releases releases) implements Benchmark {
    private static final int ROUNDS = 3;

    private static final Duration SETTLING = Duration.ofSeconds(20);

    @Override
    public void run(Report report) throws Exception {
        Comparison figures = new Comparison(releases);
        for (int round = 0; round < ROUNDS; round++) {
            for (Path release : releases.all()) {
                try (Stack stack = Stack.createFrom(release)) {
                    figures.add("Start with an empty home, s", release, Testbed.secondsToStart(stack));
                    stack.muster("down").succeeded();
                    figures.add("Start again, s", release, Testbed.secondsToStart(stack));
                    figures.add(
                            "The processor seconds of that start",
                            release,
                            ProcessorTime.of(stack).ofMuster());
                    Testbed.leaveAlone(SETTLING);
                    figures.add("Memory when idle, MiB", release, mebibytes(stack));
                }
            }
        }
        figures.print(report);
    }

    /** The proportional set size of the supervisor and all below it, so that a page which they share counts once. */
    private static double mebibytes(Stack stack) throws IOException {
        ProcessHandle supervisor = Testbed.supervisor(stack);
        long kibibytes = 0;
        for (ProcessHandle process :
                Stream.concat(Stream.of(supervisor), supervisor.descendants()).toList()) {
            kibibytes += Files.readAllLines(Path.of("/proc/" + process.pid() + "/smaps_rollup")).stream()
                    .filter(line -> line.startsWith("Pss:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        }
        return kibibytes / 1024.0;
    }
}
