package io.muster.system.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.LoggedCall;
import io.muster.system.Clouds;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The calls that each cloud gets while a fleet is stopped, started, adopted and destroyed. */
final class FleetCalls implements Benchmark {
    private static final int MACHINES = 100;

    @Override
    public void run(Report report) {
        try (Testbed bed = new Testbed()) {
            bed.clouds.makeRoom(MACHINES);
            for (String cloud : Clouds.NAMES) {
                // Only a deployed node can be switched off.
                String keys = cloud.equals("maas")
                        ? "account: sim-maas, image: noble, maas: {tags: [small]}"
                        : Testbed.keys(cloud);
                provision(bed, cloud, keys);
                Meter meter = new Meter(report, bed, cloud);
                meter.count("stop", () -> order(bed, "stop", cloud));
                meter.count("start", () -> order(bed, "start", cloud));
                meter.count("destroy", () -> bed.destroy(cloud, MACHINES));

                String kept = cloud + "-kept";
                provision(bed, kept, keys);
                String adopted = cloud + "-adopted";
                String entries = bed.stack.machines(kept).stream()
                        .map(status -> "{name: was-%s, account: sim-%s, adopt: '%s'}"
                                .formatted(
                                        status.path("name").asText(),
                                        cloud,
                                        status.path("instanceId").asText()))
                        .collect(joining(", "));
                order(bed, "forget", kept, "--yes");
                meter.count("adopt", () -> {
                    bed.send("{fleet: %s, machines: [%s]}".formatted(adopted, entries));
                    bed.feed.await(adopted, MACHINES, "provisioned");
                });
                bed.destroy(adopted, MACHINES);
                assertThat(bed.clouds.instances()).isEmpty();
            }
        }
    }

    private static void provision(Testbed bed, String fleet, String keys) {
        bed.send("{fleet: %s, name: %s, count: %d, %s}".formatted(fleet, fleet, MACHINES, keys));
        bed.feed.await(fleet, MACHINES, "provisioned");
    }

    private static void order(Testbed bed, String command, String fleet, String... options) {
        bed.stack
                .muster(Stream.concat(Stream.of(command, "--fleet", fleet, "--wait"), Stream.of(options))
                        .toArray(String[]::new))
                .succeeded();
    }

    private record Meter(Report report, Testbed bed, String cloud) {
        void count(String action, Runnable work) {
            Instant start = Instant.now();
            work.run();
            List<LoggedCall> calls = Testbed.callsSince(start, bed.clouds.named(cloud));
            report.figure(
                    "Calls a machine to %s %d on %s".formatted(action, MACHINES, cloud),
                    "%.2f %s",
                    calls.size() / (double) MACHINES,
                    Testbed.byOperation(calls));
        }
    }
}
