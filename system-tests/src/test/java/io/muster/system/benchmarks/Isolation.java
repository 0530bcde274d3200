package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** One fleet's times: alone, beside a pool's roll and another fleet's burst in its own account, and while the other accounts are slow or dead. */
final class Isolation implements Benchmark {
    private static final int ROUNDS = 7;
    private static final int FLEET = 100;
    private static final int WAITING = 200;
    private static final int ROLLED = 400;
    private static final int BURST = 10_000;
    private static final Duration LATER = Duration.ofSeconds(30);

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            bed.provision("openstack", "warm-up", 1000);
            Samples alone = times(bed, "alone");
            Samples besideARoll = besideARoll(bed);
            Samples besideABurst = besideABurst(bed);
            bed.clouds.aws.inject(Fault.always("ec2.*", new Effect.DelayReply(Duration.ofSeconds(15))));
            bed.clouds.azure.inject(Fault.always("*", new Effect.EndlessReply()));
            bed.clouds.maas.inject(Fault.always("*", new Effect.LoseReply()));
            for (String cloud : List.of("aws", "azure", "maas")) {
                bed.apply(cloud, cloud, WAITING);
            }
            // At first the cores are shared with taking those in, and with their first failures.
            Samples atFirst = times(bed, "first");
            Testbed.leaveAlone(LATER);
            Samples later = times(bed, "later");
            for (CloudControl<?, ?> troubled : List.of(bed.clouds.aws, bed.clouds.azure, bed.clouds.maas)) {
                assertThat(troubled.calls()).isNotEmpty();
            }
            report.figure(FLEET + " machines that build for a second, ms", "%s", alone);
            report.figure("Beside a pool's roll, times as long", "%s", besideARoll.ratioTo(alone));
            report.figure("Beside a burst of " + BURST + ", times as long", "%s", besideABurst.ratioTo(alone));
            report.figure("Beside a slow, a hung and a dead account, times as long", "%s", atFirst.ratioTo(alone));
            report.figure("The same a minute into their trouble", "%s", later.ratioTo(alone));
        }
    }

    private static Samples besideARoll(Testbed bed) throws Exception {
        bed.send("pools: [{name: rolled, count: %d, rollout: {maxSurge: 20}, %s}]"
                .formatted(ROLLED, Testbed.keys("openstack")));
        bed.stack.awaitPool("rolled", "steady");
        bed.stack.muster("rollout", "restart", "rolled").succeeded();
        Samples times = times(bed, "beside-roll");
        assertThat(bed.stack.poolState("rolled")).isEqualTo("rolling");
        bed.stack.awaitPool("rolled", "steady");
        return times;
    }

    /** Only the rounds count that end while some of the burst still wait. */
    private static Samples besideABurst(Testbed bed) {
        bed.apply("openstack", "burst", BURST);
        List<Double> times = IntStream.range(0, ROUNDS)
                .mapToObj(round -> 1000 * bed.provision("openstack", "beside-burst" + round, FLEET))
                .takeWhile(time -> !bed.stack
                        .get("/v1/machines?fleet=burst&phase=pending&limit=1")
                        .json()
                        .path("machines")
                        .isEmpty())
                .toList();
        assertThat(times).as("the rounds that did not wait for the whole burst").isNotEmpty();
        bed.feed.await("burst", BURST, "provisioned");
        return Samples.of(times);
    }

    private static Samples times(Testbed bed, String fleet) throws Exception {
        return Samples.take(ROUNDS, round -> 1000 * bed.provision("openstack", fleet + round, FLEET));
    }
}
