package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import java.time.Duration;
import java.util.List;

/** One account's times, alone and while the other three are slow or dead with machines waiting in each. */
final class Isolation implements Benchmark {
    private static final int ROUNDS = 7;
    private static final int FLEET = 100;
    private static final int WAITING = 200;
    private static final Duration LATER = Duration.ofSeconds(30);

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            bed.provision("openstack", "warm-up", 1000);
            Samples alone = times(bed, "alone");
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
            report.figure("Beside a slow, a hung and a dead account, times as long", "%s", atFirst.ratioTo(alone));
            report.figure("The same a minute into their trouble", "%s", later.ratioTo(alone));
        }
    }

    private static Samples times(Testbed bed, String fleet) throws Exception {
        return Samples.take(ROUNDS, round -> 1000 * bed.provision("openstack", fleet + round, FLEET));
    }
}
