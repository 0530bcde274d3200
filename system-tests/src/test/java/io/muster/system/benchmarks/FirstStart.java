package io.muster.system.benchmarks;

import io.muster.system.Program;
import io.muster.system.Stack;
import java.time.Duration;

/**
 * Comes before every benchmark. After its first start, a build archives its classes, which takes a core for minutes and would
 * be counted against whatever is measured then.
 */
final class FirstStart {
    /** The supervisor begins within this time, and then makes one archive after the other. */
    private static final Duration QUIET = Duration.ofSeconds(20);

    private FirstStart() {}

    static void run(Report report) throws Exception {
        try (Stack stack = Stack.createFrom(Program.CHECKOUT)) {
            report.figure("The first start, s", "%.1f", Testbed.secondsToStart(stack));
            Stack.soon()
                    .atMost(Duration.ofMinutes(10))
                    .during(QUIET)
                    .until(() -> Testbed.supervisor(stack)
                            .children()
                            .noneMatch(child ->
                                    child.info().commandLine().orElse("").contains("-Xshare:dump")));
        }
    }
}
