package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.Stack;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The figures of {@link Scale} for a smaller fleet, by turns with a former release, so that the cores' drift is the same for both. */
record SideBySide(Releases releases) implements Benchmark {
    private static final int ROUNDS = 3;
    private static final int PAGE_ROUNDS = 7;
    private static final int IDLE_MACHINES = 10_000;
    private static final int FLEETS = 6;
    private static final int MACHINES_A_ROUND = 2500;
    private static final Duration SETTLING = Duration.ofSeconds(40);

    @Override
    public void run(Report report) throws Exception {
        Map<Path, Testbed> beds = new LinkedHashMap<>();
        Comparison figures = new Comparison(releases);
        try {
            for (Path release : releases.all()) {
                Stack stack = Stack.createFrom(release);
                stack.up();
                Testbed bed = new Testbed(stack);
                beds.put(release, bed);
                bed.makeOpenStackInstant();
                bed.provision("openstack", "small", IDLE_MACHINES);
            }
            idle(beds, figures);
            for (int round = 0; round < FLEETS; round++) {
                String fleet = "large" + round;
                beds.forEach((release, bed) -> grow(bed, fleet, release, figures));
            }
            for (int round = 0; round < PAGE_ROUNDS; round++) {
                for (Map.Entry<Path, Testbed> each : beds.entrySet()) {
                    Pages.times(each.getValue().stack)
                            .forEach((page, times) -> figures.add(page + ", ms", each.getKey(), times.median()));
                }
            }
            for (int round = 0; round < ROUNDS; round++) {
                beds.forEach((release, bed) ->
                        figures.add("Rebuilding status, events a second", release, bed.rebuildStatus()));
            }
        } finally {
            beds.values().forEach(Testbed::close);
        }
        figures.print(report);
    }

    /** The stacks idle at the same time, since only their processor time counts. */
    private static void idle(Map<Path, Testbed> beds, Comparison figures) throws InterruptedException {
        Testbed.leaveAlone(SETTLING);
        for (int round = 0; round < ROUNDS; round++) {
            Map<Path, ProcessorTime> before = new LinkedHashMap<>();
            beds.forEach((release, bed) -> before.put(release, ProcessorTime.of(bed.stack)));
            Testbed.leaveAlone(Testbed.OBSERVE_INTERVAL);
            beds.forEach((release, bed) -> figures.add(
                    "Idle with " + IDLE_MACHINES + ", percent of a core",
                    release,
                    ProcessorTime.of(bed.stack)
                            .since(before.get(release), 100.0 / Testbed.OBSERVE_INTERVAL.toSeconds())
                            .ofMuster()));
        }
    }

    private static void grow(Testbed bed, String fleet, Path release, Comparison figures) {
        ProcessorTime before = ProcessorTime.of(bed.stack);
        long creates = bed.clouds.openStack.calls(Testbed.NOVA_CREATE);
        figures.add(
                "Machines a second", release, MACHINES_A_ROUND / bed.provision("openstack", fleet, MACHINES_A_ROUND));
        figures.add(
                "Processor ms a machine",
                release,
                ProcessorTime.of(bed.stack)
                        .since(before, 1000.0 / MACHINES_A_ROUND)
                        .ofMuster());
        assertThat(bed.clouds.openStack.calls(Testbed.NOVA_CREATE)).isEqualTo(creates + MACHINES_A_ROUND);
    }
}
