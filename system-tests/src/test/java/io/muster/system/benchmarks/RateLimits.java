package io.muster.system.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.aws.control.AwsLedger;
import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.control.LoggedCall;
import io.muster.system.Clouds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A thousand machines on EC2 and on Azure at once, under the rate limits that each documents. Three creates in ten fail. */
final class RateLimits implements Benchmark {
    private static final int MACHINES = 1000;
    private static final Duration BUILD_TIME = Duration.ofSeconds(10);

    /** A token bucket, which starts full. */
    private record Bucket(int size, double perSecond) {
        /** The last of the calls cannot be sent sooner, and its machine must then be built. */
        double leastSeconds(long calls) {
            return (calls - size) / perSecond + BUILD_TIME.toSeconds();
        }
    }

    private static final Bucket RUN_INSTANCES = new Bucket(5, 2);
    private static final Bucket AZURE_WRITES = new Bucket(200, 10);

    @Override
    public void run(Report report) {
        try (Testbed bed = new Testbed()) {
            Clouds clouds = bed.clouds;
            clouds.aws.set(AwsSettings.RATE_LIMIT_PERCENT, 100);
            clouds.aws.set(AwsSettings.BUILD_TIME, BUILD_TIME);
            clouds.azure.set(AzureSettings.RATE_LIMIT_PERCENT, 100);
            clouds.azure.set(AzureSettings.BUILD_TIME, BUILD_TIME);
            failThreeInTen(clouds.aws, "ec2.RunInstances", "Server.InternalError: Internal error on launch");
            failThreeInTen(clouds.azure, "compute.putVm", "RetryableError: A retryable error occurred.");

            Instant awsStart = bed.apply("aws", "aws", MACHINES);
            double onAzure = bed.provision("azure", "azure", MACHINES);
            // A NIC and a VM for each machine, and one more write for each failure.
            long reapplies = accepted(clouds.azure, "compute.reapplyVm");
            assertThat(clouds.azure.ledger().vms()).hasSize(MACHINES);
            tell(
                    report,
                    "Azure",
                    clouds.azure,
                    onAzure,
                    reapplies,
                    AZURE_WRITES.leastSeconds(2L * MACHINES + reapplies));

            double onAws = Samples.seconds(awsStart, bed.feed.await("aws", MACHINES, "provisioned"));
            AwsLedger ledger = clouds.aws.ledger();
            assertThat(ledger.instances()).hasSize(MACHINES);
            tell(
                    report,
                    "EC2",
                    clouds.aws,
                    onAws,
                    ledger.launched() - MACHINES,
                    RUN_INSTANCES.leastSeconds(ledger.launched()));
        }
    }

    /** Of the first thousand creates. A fault's count of calls to skip leaves out those that an earlier fault has hit. */
    private static void failThreeInTen(CloudControl<?, ?> cloud, String create, String message) {
        for (int tens = 0; tens < MACHINES / 10; tens++) {
            cloud.inject(new Fault(create, 7 * tens, 3, new Effect.FailBuild(message)));
        }
    }

    private static long accepted(CloudControl<?, ?> cloud, String operation) {
        return cloud.log().stream()
                .filter(call -> call.operation().equals(operation) && call.status() / 100 == 2)
                .count();
    }

    private static void tell(
            Report report, String name, CloudControl<?, ?> cloud, double seconds, long failures, double least) {
        List<LoggedCall> calls = cloud.log();
        long throttled = calls.stream()
                .filter(call -> call.status() == 429 || call.status() == 503)
                .count();
        report.figure(
                name + ", time against the least possible",
                "%.3f (%.0f s against %.0f s, with %d failed builds)",
                seconds / least,
                seconds,
                least,
                failures);
        report.figure(
                name + ", percent of calls throttled",
                "%.2f (%d of %d)",
                100.0 * throttled / calls.size(),
                throttled,
                calls.size());
        report.figure(name + ", calls", "%s", cloud.calls());
    }
}
