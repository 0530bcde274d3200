package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.LoggedCall;
import io.muster.system.Clouds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The calls that one round of observing takes, on each cloud. MAAS's nodes are not deployed, for which the simulator has too few addresses. */
final class Observing implements Benchmark {
    private static final int MACHINES = 1000;
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            bed.clouds.makeRoom(MACHINES);
            Clouds.NAMES.forEach(cloud -> bed.apply(cloud, cloud, MACHINES));
            Clouds.NAMES.forEach(cloud -> bed.feed.await(cloud, MACHINES, "provisioned"));
            Clouds.NAMES.forEach(name -> report.figure(
                    "Calls a machine to create " + MACHINES + " on " + name,
                    "%.2f",
                    bed.clouds.named(name).log().size() / (double) MACHINES));
            // Changed settings bring a login and a round at once. The round after that is counted.
            bed.observeEvery(INTERVAL);
            Testbed.leaveAlone(INTERVAL.multipliedBy(3).dividedBy(4));
            Instant start = Instant.now();
            Testbed.leaveAlone(INTERVAL);
            Instant end = Instant.now();
            Clouds.NAMES.forEach(name -> {
                List<LoggedCall> calls = Testbed.callsSince(start, bed.clouds.named(name)).stream()
                        .filter(call -> call.at().isBefore(end))
                        .toList();
                assertThat(calls).isNotEmpty();
                report.figure(
                        "Calls to observe " + MACHINES + " once on " + name,
                        "%d %s",
                        calls.size(),
                        Testbed.byOperation(calls));
            });
        }
    }
}
