package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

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
                        peers.put("Temporal with " + style.words, rate(bed, "peer", temporal::provision));
                    }
                }
            } else {
                report.skipped("Temporal", "`temporal` is not on the PATH");
            }
            peers.forEach((peer, rate) -> report.figure(peer + ", machines a second", "%s", rate));
            List<ProcessorTime> costs = new ArrayList<>();
            Samples muster = rate(bed, "bulk", (fleet, count) -> {
                ProcessorTime before = ProcessorTime.of(bed.stack);
                double seconds = bed.provision("openstack", fleet, count);
                costs.add(ProcessorTime.of(bed.stack).since(before, 1000.0 / count));
                return seconds;
            });
            Samples singly = rate(bed, "single", (fleet, count) -> provisionSingly(bed, fleet, count));
            report.figure("Muster with one request for all, machines a second", "%s", muster);
            report.figure("Muster with a request for each, machines a second", "%s", singly);
            report.figure("The last round with one request, processor ms a machine", "%s", costs.get(costs.size() - 1));
            peers.forEach((peer, rate) -> {
                report.figure("One request for all, against " + peer, "%s", muster.ratioTo(rate));
                report.figure("A request for each, against " + peer, "%s", singly.ratioTo(rate));
            });
        }
    }

    /** From as many callers as start the peer's workflows. */
    private static double provisionSingly(Testbed bed, String fleet, int count) {
        ExecutorService callers = Executors.newFixedThreadPool(TemporalPeer.STARTERS);
        try {
            Instant start = Instant.now();
            CompletableFuture.allOf(IntStream.rangeClosed(1, count)
                            .mapToObj(number -> "{fleet: %s, name: %s-%d, %s}"
                                    .formatted(fleet, fleet, number, Testbed.keys("openstack")))
                            .map(file -> CompletableFuture.runAsync(() -> bed.send(file), callers))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
            return Samples.seconds(start, bed.feed.await(fleet, count, "provisioned"));
        } finally {
            callers.shutdownNow();
        }
    }

    /** Each round is sized by the one before, so that a fast and a slow contender are timed for about as long. */
    private static Samples rate(Testbed bed, String prefix, Contender contender) throws Exception {
        List<Double> rates = new ArrayList<>();
        int count = FIRST_ROUND;
        for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
            long before = bed.clouds.openStack.calls(Testbed.NOVA_CREATE);
            double rate = count / contender.provision(prefix + round, count);
            assertThat(bed.clouds.openStack.calls(Testbed.NOVA_CREATE) - before)
                    .as("creates")
                    .isEqualTo(count);
            rates.add(rate);
            count = Math.max(FIRST_ROUND, Math.min(LARGEST_ROUND, (int) (rate * ROUND_SECONDS)));
        }
        return Samples.of(rates.subList(WARM_UPS, rates.size()));
    }
}
