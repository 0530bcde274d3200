package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.system.Stack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What checking 10,000 machines costs, and whether 1,000 checks that hang delay another. */
final class Readiness implements Benchmark {
    private static final int MACHINES = 10_000;
    private static final int HANGING = 1000;
    private static final int ROUNDS = 7;
    private static final Duration WINDOW = Duration.ofMinutes(2);

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed();
                GuestPorts guests = new GuestPorts()) {
            bed.makeOpenStackInstant();
            bed.provision("openstack", "checked", MACHINES);
            for (String address : addresses(bed, "checked")) {
                guests.answer(address);
            }
            ProcessorTime without = idle(bed);

            check(bed, "checked", MACHINES, "tcp: " + guests.port);
            Stack.soon()
                    .atMost(Duration.ofMinutes(10))
                    .pollInterval(Duration.ofSeconds(5))
                    .until(() -> ready(bed) == MACHINES);
            long before = guests.connections();
            ProcessorTime with = idle(bed);
            report.figure("Idle with " + MACHINES + " machines, % of a core", "%s", without);
            report.figure("The same, each with a TCP check", "%s", with);
            report.figure(
                    "What the checks cost",
                    "%.1f%% of a core, for %d a second",
                    with.ofMuster() - without.ofMuster(),
                    (guests.connections() - before) / WINDOW.toSeconds());

            Samples alone = timesToReady(bed, guests, "alone");
            bed.provision("openstack", "hanging", HANGING);
            for (String address : addresses(bed, "hanging")) {
                guests.hang(address);
            }
            check(bed, "hanging", HANGING, "http: " + guests.port);
            Testbed.leaveAlone(Duration.ofSeconds(10));
            Samples beside = timesToReady(bed, guests, "beside");
            report.figure("From a new check until it has passed, ms", "%s", alone);
            report.figure("Beside " + HANGING + " that hang", "%s", beside);
            assertThat(ready(bed)).as("the machines that are ready").isEqualTo(MACHINES + 2 * ROUNDS);
        }
    }

    private static Samples timesToReady(Testbed bed, GuestPorts guests, String prefix) throws Exception {
        return Samples.take(ROUNDS, round -> {
            String fleet = prefix + round;
            bed.provision("openstack", fleet, 1);
            guests.answer(addresses(bed, fleet).get(0));
            Instant sent = Instant.now();
            check(bed, fleet, 1, "tcp: " + guests.port);
            Stack.soon()
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> bed.stack
                            .get("/v1/machines/" + fleet + "-1")
                            .json()
                            .path("ready")
                            .asBoolean());
            return Samples.millis(sent, Instant.now());
        });
    }

    private static ProcessorTime idle(Testbed bed) throws InterruptedException {
        ProcessorTime start = ProcessorTime.of(bed.stack);
        Testbed.leaveAlone(WINDOW);
        return ProcessorTime.of(bed.stack).since(start, 100.0 / WINDOW.toSeconds());
    }

    private static void check(Testbed bed, String fleet, int count, String check) {
        bed.send("{fleet: %s, name: %s, count: %d, ready: {%s}, %s}"
                .formatted(fleet, fleet, count, check, Testbed.keys("openstack")));
    }

    private static int ready(Testbed bed) {
        return Integer.parseInt(bed.stack
                .sql("status", "select count(*) from journal where state like '%\"passes\":true%'")
                .get(0));
    }

    private static List<String> addresses(Testbed bed, String fleet) {
        return bed.stack.sql(
                "status",
                "select state::json #>> '{machine,attempt,instance,privateAddress}' from journal where name like '"
                        + fleet + "-%'");
    }
}
