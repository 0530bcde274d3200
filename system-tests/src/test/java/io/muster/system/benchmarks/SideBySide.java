package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.Stack;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The figures of {@link Scale} for a smaller fleet, by turns with a former release, so that the cores' drift is the same for both. */
record SideBySide(Releases releases) implements Benchmark {
    private static final int ROUNDS = 5;
    private static final int PAGE_ROUNDS = 15;
    private static final int IDLE_MACHINES = 10_000;
    private static final int FLEETS = 10;
    private static final int MACHINES_A_ROUND = 2500;

    /** Long enough for PostgreSQL to vacuum after the creates, which would otherwise count against the stack that came last. */
    private static final Duration SETTLING = Duration.ofMinutes(2);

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
            pages(beds, figures);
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

    /** The stacks take turns at each read, and at going first, since the cores' pace changes from one second to the next. */
    private static void pages(Map<Path, Testbed> beds, Comparison figures) {
        Map<Path, Pages> readers = new LinkedHashMap<>();
        beds.forEach((release, bed) -> readers.put(release, new Pages(bed.stack)));
        List<Path> turns = new ArrayList<>(readers.keySet());
        for (int round = 0; round < PAGE_ROUNDS; round++) {
            for (String page : Pages.ALL) {
                Map<Path, List<Double>> times = new HashMap<>();
                for (int read = 0; read < Pages.READS; read++) {
                    Collections.reverse(turns);
                    turns.forEach(release -> times.computeIfAbsent(release, any -> new ArrayList<>())
                            .add(readers.get(release).millis(page)));
                }
                times.forEach((release, all) ->
                        figures.add(page + ", ms", release, Samples.of(all).median()));
            }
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
