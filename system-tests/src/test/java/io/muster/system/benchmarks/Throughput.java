package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Machines a second on a cloud that takes no time, for Temporal and for Muster on the same simulator. */
final class Throughput implements Benchmark {
    private static final int WARM_UPS = 4;
    private static final int ROUNDS = 5;
    private static final int ROUND_SECONDS = 8;
    private static final int FIRST_ROUND = 200;
    private static final int LARGEST_ROUND = 10_000;

    private interface Contender {
        /** Returns the seconds that it took. */
        double provision(String fleet, int count) throws Exception;
    }

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            bed.makeOpenStackInstant();
            Map<String, Samples> peers = new LinkedHashMap<>();
            // The peer goes first, while Muster holds nothing that it would observe.
            if (TemporalPeer.isInstalled()) {
                for (TemporalPeer.Style style : TemporalPeer.Style.values()) {
                    try (TemporalPeer temporal = new TemporalPeer(bed, style)) {
                        peers.put("Temporal with " + style.words, rate(bed, temporal::provision));
                    }
                }
            } else {
                report.skipped("Temporal", "`temporal` is not on the PATH");
            }
            peers.forEach((peer, rate) -> report.figure(peer + ", machines a second", "%s", rate));
            List<ProcessorTime> costs = new ArrayList<>();
            Samples muster = rate(bed, (fleet, count) -> {
                ProcessorTime before = ProcessorTime.of(bed.stack);
                double seconds = bed.provision("openstack", fleet, count);
                costs.add(ProcessorTime.of(bed.stack).since(before, 1000.0 / count));
                return seconds;
            });
            report.figure("Muster, machines a second", "%s", muster);
            report.figure("Muster's last round, processor ms a machine", "%s", costs.get(costs.size() - 1));
            peers.forEach((peer, rate) -> report.figure("Muster against " + peer, "%s", muster.ratioTo(rate)));
        }
    }

    /** Each round is sized by the one before, so that a fast and a slow contender are timed for about as long. */
    private static Samples rate(Testbed bed, Contender contender) throws Exception {
        List<Double> rates = new ArrayList<>();
        int count = FIRST_ROUND;
        for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
            long before = bed.clouds.openStack.calls(Testbed.NOVA_CREATE);
            double rate = count / contender.provision("round" + round, count);
            assertThat(bed.clouds.openStack.calls(Testbed.NOVA_CREATE) - before)
                    .as("creates")
                    .isEqualTo(count);
            rates.add(rate);
            count = Math.max(FIRST_ROUND, Math.min(LARGEST_ROUND, (int) (rate * ROUND_SECONDS)));
        }
        return Samples.of(rates.subList(WARM_UPS, rates.size()));
    }
}
