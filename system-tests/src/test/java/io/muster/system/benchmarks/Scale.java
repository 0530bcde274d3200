package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.Program;
import io.muster.system.Scrape;
import io.muster.system.Visitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** One account grows to 10,000 machines, idles, and grows to 100,000. Then status is rebuilt from that log. */
final class Scale implements Benchmark {
    private static final int WARM_UP = 5000;
    private static final int SMALL = 10_000;
    private static final int LARGE = 100_000;
    private static final Duration SETTLING = Duration.ofSeconds(70);
    private static final Duration IDLE = Duration.ofMinutes(2);
    private static final int PAGE_READS = 21;

    /** In the order of their ports. */
    private static final List<String> SERVICES =
            List.of("request-service", "status-service", "provisioner-service", "classifier-service");

    private static final List<String> ROUTES =
            List.of("/v1/machines", "/v1/machines?limit=1000", "/v1/machines?phase=failed", "/v1/machines/small-1");
    private static final List<String> PAGES = List.of("/", "/?page=200", "/?q=small-99", "/console/attention");

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            String processes = bed.stack.read("stack.json");
            bed.makeOpenStackInstant();
            bed.provision("openstack", "warm-up", WARM_UP);
            report.figure(
                    "Destroying " + WARM_UP + ", machines a second", "%.0f", WARM_UP / bed.destroy("warm-up", WARM_UP));
            double small = grow(report, bed, "small", SMALL);
            idle(report, bed);
            pages(report, bed, SMALL);
            long bytes = logBytes(bed);
            double large = grow(report, bed, "large", LARGE - SMALL);
            report.figure("Processor time a machine, large against small", "%.2f", large / small);
            report.figure("Bytes a machine in muster.events", "%d", (logBytes(bed) - bytes) / (LARGE - SMALL));
            pages(report, bed, LARGE);
            sizes(report, bed);
            assertThat(bed.stack.read("stack.json"))
                    .as("the processes, one of which ran out of memory")
                    .isEqualTo(processes);
            assertThat(bed.clouds.openStack.calls(Testbed.NOVA_CREATE)).isEqualTo(WARM_UP + LARGE);
            rebuild(report, bed);
        }
    }

    /** Asks for all at once, in the largest requests that there are. Returns the processor time for each machine. */
    private static double grow(Report report, Testbed bed, String fleet, int count) {
        ProcessorTime before = ProcessorTime.of(bed.stack);
        Instant start = Instant.now();
        for (int request = 0; request < count / SMALL; request++) {
            bed.apply("openstack", fleet, request == 0 ? fleet : fleet + request, SMALL);
        }
        double seconds = Samples.seconds(start, bed.feed.await(fleet, count, "provisioned"));
        ProcessorTime each = ProcessorTime.of(bed.stack).since(before, 1000.0 / count);
        report.figure("Adding " + count + ", machines a second", "%.0f", count / seconds);
        report.figure("Adding " + count + ", processor ms a machine", "%s", each);
        return each.ofMuster();
    }

    private static void idle(Report report, Testbed bed) throws InterruptedException {
        Testbed.leaveAlone(SETTLING);
        ProcessorTime before = ProcessorTime.of(bed.stack);
        Testbed.leaveAlone(IDLE);
        report.figure(
                "Idle with " + SMALL + ", percent of a core",
                "%s",
                ProcessorTime.of(bed.stack).since(before, 100.0 / IDLE.toSeconds()));
    }

    private static void pages(Report report, Testbed bed, int machines) throws Exception {
        Visitor visitor = Visitor.signedIn(bed.stack.about("/url"), bed.stack.read("token"));
        for (String route : ROUTES) {
            report.figure(
                    "With " + machines + ", " + route + ", ms",
                    "%s",
                    times(() -> bed.stack.get(route).status()));
        }
        for (String page : PAGES) {
            report.figure(
                    "With " + machines + ", console " + page + ", ms",
                    "%s",
                    times(() -> visitor.get(page).statusCode()));
        }
    }

    private static Samples times(IntSupplier read) throws Exception {
        assertThat(read.getAsInt()).isEqualTo(200);
        return Samples.take(PAGE_READS, round -> {
            Instant start = Instant.now();
            assertThat(read.getAsInt()).isEqualTo(200);
            return Samples.millis(start, Instant.now());
        });
    }

    private static void sizes(Report report, Testbed bed) {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        for (String service : SERVICES) {
            Program.run(Map.of(), "", List.of(jcmd, bed.stack.about("/pids/" + service), "GC.run"))
                    .succeeded();
            double heap = Scrape.of(bed.stack, SERVICES.indexOf(service)).sum("jvm_gc_live_data_size_bytes");
            String database = bed.stack
                    .sql(service.replace("-service", ""), "select pg_database_size(current_database()) >> 20")
                    .get(0);
            report.figure(service + ", MiB", "%.0f of heap alive, %s in its database", heap / (1 << 20), database);
        }
    }

    private static void rebuild(Report report, Testbed bed) {
        String events = "select count(*) from history";
        long before = Long.parseLong(bed.stack.sql("status", events).get(0));
        Instant start = Instant.now();
        bed.stack.muster("rebuild", "status").succeeded();
        double seconds = Samples.seconds(start, Instant.now());
        assertThat(bed.stack.sql("status", events)).containsExactly(String.valueOf(before));
        report.figure(
                "`muster rebuild status`, events a second",
                "%.0f (%d events in %.1f s, the restart included)",
                before / seconds,
                before,
                seconds);
    }

    private static long logBytes(Testbed bed) throws IOException {
        try (Stream<Path> files = Files.walk(bed.stack.home.resolve("kafka/data"))) {
            return files.filter(file -> file.toString().matches(".*/muster\\.events-\\d+/\\d+\\.log"))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
