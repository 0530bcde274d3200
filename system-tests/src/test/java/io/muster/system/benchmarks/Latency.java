package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.control.LoggedCall;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Muster's own delay when it has nothing else to do. One machine at a time is asked for, and the cloud refuses it. */
final class Latency implements Benchmark {
    private static final int WARM_UPS = 20;
    private static final int MACHINES = 200;
    private static final Duration BETWEEN = Duration.ofMillis(150);
    private static final String REFUSAL = """
            {"badRequest": {"code": 400, "message": "Flavor's disk is too small for requested image."}}""";

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            bed.clouds.openStack.inject(Fault.always(Testbed.NOVA_CREATE, new Effect.Answer(400, REFUSAL)));
            List<Instant> requests = new ArrayList<>();
            List<Instant> decisions = new ArrayList<>();
            for (int number = 0; number < WARM_UPS + MACHINES; number++) {
                Testbed.leaveAlone(BETWEEN);
                requests.add(bed.apply("openstack", "one" + number, 1));
                decisions.add(bed.feed.await("one" + number, 1, "failed"));
            }
            List<Instant> creates = Testbed.callsSince(Instant.EPOCH, bed.clouds.openStack).stream()
                    .filter(call -> call.operation().equals(Testbed.NOVA_CREATE))
                    .map(LoggedCall::at)
                    .toList();
            assertThat(creates).hasSameSizeAs(requests);
            tell(report, "From the HTTP request to the cloud's create, ms", requests, creates);
            tell(report, "From the refusal to its decision on muster.status, ms", creates, decisions);
        }
    }

    private static void tell(Report report, String what, List<Instant> from, List<Instant> to) throws Exception {
        Samples delays = Samples.take(MACHINES, i -> Samples.millis(from.get(WARM_UPS + i), to.get(WARM_UPS + i)));
        report.figure(what, "%s, p99 %.1f", delays, delays.percentile(99));
    }
}
