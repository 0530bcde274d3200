package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.Program;
import io.muster.system.Scrape;
import io.muster.system.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** One account grows to 10,000 machines, idles, and grows to 100,000. Then status is rebuilt from that log. */
final class Scale implements Benchmark {
    private static final int WARM_UP = 5000;
    private static final int SMALL = 10_000;
    private static final int LARGE = 100_000;
    private static final Duration SETTLING = Duration.ofSeconds(70);
    private static final int ROUNDS = 5;
    private static final int REBUILDS = 3;

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            String processes = bed.stack.read("stack.json");
            bed.makeOpenStackInstant();
            bed.provision("openstack", "warm-up", WARM_UP);
            report.figure(
                    "Destroying " + WARM_UP + ", machines a second", "%.0f", WARM_UP / bed.destroy("warm-up", WARM_UP));
            grow(report, bed, "small", SMALL);
            idle(report, bed);
            pages(report, bed, SMALL);
            long bytes = bed.topicBytes("muster\\.events");
            grow(report, bed, "large", LARGE - 2 * SMALL);
            finishBesideAFreshStack(report, bed);
            report.figure(
                    "Bytes a machine in muster.events",
                    "%d",
                    (bed.topicBytes("muster\\.events") - bytes) / (LARGE - SMALL));
            pages(report, bed, LARGE);
            sizes(report, bed);
            assertThat(bed.stack.read("stack.json"))
                    .as("the processes, one of which ran out of memory")
                    .isEqualTo(processes);
            assertThat(bed.clouds.openStack.calls(Testbed.NOVA_CREATE)).isEqualTo(WARM_UP + LARGE);
            rebuild(report, bed);
        }
    }

    /** Asks for all at once, in the largest requests that there are. */
    private static void grow(Report report, Testbed bed, String fleet, int count) {
        ProcessorTime before = ProcessorTime.of(bed.stack);
        Instant start = Instant.now();
        for (int request = 0; request < count / SMALL; request++) {
            bed.apply("openstack", fleet, request == 0 ? fleet : fleet + request, SMALL);
        }
        double seconds = Samples.seconds(start, bed.feed.await(fleet, count, "provisioned"));
        ProcessorTime each = ProcessorTime.of(bed.stack).since(before, 1000.0 / count);
        report.figure("Adding " + count + ", machines a second", "%.0f", count / seconds);
        report.figure("Adding " + count + ", processor ms a machine", "%s", each);
    }

    /** The last 10,000 are added while another stack gets its first, so that the cores' drift is the same for both. */
    private static void finishBesideAFreshStack(Report report, Testbed large) throws Exception {
        int each = SMALL / ROUNDS;
        try (Testbed fresh = new Testbed()) {
            fresh.makeOpenStackInstant();
            fresh.provision("openstack", "warm-up", each);
            fresh.destroy("warm-up", each);
            List<Testbed> both = List.of(large, fresh);
            Samples ratios = Samples.take(ROUNDS, round -> {
                List<ProcessorTime> before =
                        both.stream().map(bed -> ProcessorTime.of(bed.stack)).toList();
                both.forEach(bed -> bed.apply("openstack", "last" + round, each));
                both.forEach(bed -> bed.feed.await("last" + round, each, "provisioned"));
                ProcessorTime ofLarge = ProcessorTime.of(large.stack).since(before.get(0), 1000.0 / each);
                ProcessorTime ofFresh = ProcessorTime.of(fresh.stack).since(before.get(1), 1000.0 / each);
                report.figure("Processor ms a machine, in the large fleet", "%s", ofLarge);
                report.figure("The same in a fresh stack", "%s", ofFresh);
                return ofLarge.ofMuster() / ofFresh.ofMuster();
            });
            report.figure("Processor time a machine, large against fresh", "%s", ratios);
        }
    }

    /** Each sample is as long as the interval, and so has one round of observing in it. */
    private static void idle(Report report, Testbed bed) throws Exception {
        Testbed.leaveAlone(SETTLING);
        double percent = 100.0 / Testbed.OBSERVE_INTERVAL.toSeconds();
        ProcessorTime start = ProcessorTime.of(bed.stack);
        Samples shares = Samples.take(ROUNDS, round -> {
            ProcessorTime before = ProcessorTime.of(bed.stack);
            Testbed.leaveAlone(Testbed.OBSERVE_INTERVAL);
            return ProcessorTime.of(bed.stack).since(before, percent).ofMuster();
        });
        report.figure("Idle with " + SMALL + ", percent of a core", "%s", shares);
        report.figure(
                "The mean of those minutes", "%s", ProcessorTime.of(bed.stack).since(start, percent / ROUNDS));
    }

    private static void pages(Report report, Testbed bed, int machines) throws Exception {
        Pages pages = new Pages(bed.stack);
        for (String page : Pages.ALL) {
            report.figure(
                    "With " + machines + ", " + page + ", ms",
                    "%s",
                    Samples.take(Pages.READS, read -> pages.millis(page)));
        }
    }

    private static void sizes(Report report, Testbed bed) {
        for (Service service : Service.values()) {
            Program.run(
                            Map.of(),
                            "",
                            List.of(Program.ofThisJdk("jcmd"), bed.stack.about("/pids/" + service.module()), "GC.run"))
                    .succeeded();
            double heap = Scrape.of(bed.stack, service).sum("jvm_gc_live_data_size_bytes");
            String database = bed.stack
                    .sql(service.id(), "select pg_database_size(current_database()) >> 20")
                    .get(0);
            report.figure(
                    service.module() + ", MiB", "%.0f of heap alive, %s in its database", heap / (1 << 20), database);
        }
    }

    private static void rebuild(Report report, Testbed bed) throws Exception {
        report.figure(
                "Rebuilding status from " + bed.events() + " events, events a second",
                "%s, the restart included",
                Samples.take(REBUILDS, round -> bed.rebuildStatus()));
    }
}
