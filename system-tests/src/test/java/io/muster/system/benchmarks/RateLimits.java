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
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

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

    /** How one cloud fared in one round. */
    private record Result(double seconds, double least, long failures, long calls, long throttled) {
        static Result of(CloudControl<?, ?> cloud, double seconds, double least, long failures) {
            List<LoggedCall> calls = cloud.log();
            long throttled = calls.stream()
                    .filter(call -> call.status() == 429 || call.status() == 503)
                    .count();
            return new Result(seconds, least, failures, calls.size(), throttled);
        }
    }

    private record Round(Result azure, CompletableFuture<Result> ec2) {}

    /**
     * Each round has a stack and clouds of its own. They overlap only on EC2, where they mostly wait: three at Azure's pace
     * would be bound by two cores, and not by the limits.
     */
    @Override
    public void run(Report report) throws Exception {
        try (Testbed first = new Testbed();
                Testbed second = new Testbed();
                Testbed third = new Testbed()) {
            List<Round> rounds =
                    Stream.of(first, second, third).map(RateLimits::begin).toList();
            tell(report, "Azure", rounds.stream().map(Round::azure).toList());
            List<Result> onEc2 =
                    rounds.stream().map(Round::ec2).map(CompletableFuture::join).toList();
            tell(report, "EC2", onEc2);
        }
    }

    /** Returns once Azure's machines are made. */
    private static Round begin(Testbed bed) {
        Clouds clouds = bed.clouds;
        clouds.aws.set(AwsSettings.RATE_LIMIT_PERCENT, 100);
        clouds.aws.set(AwsSettings.BUILD_TIME, BUILD_TIME);
        clouds.azure.set(AzureSettings.RATE_LIMIT_PERCENT, 100);
        clouds.azure.set(AzureSettings.BUILD_TIME, BUILD_TIME);
        failThreeInTen(clouds.aws, "ec2.RunInstances", "Server.InternalError: Internal error on launch");
        failThreeInTen(clouds.azure, "compute.putVm", "RetryableError: A retryable error occurred.");

        Instant ec2Start = bed.apply("aws", "aws", MACHINES);
        double onAzure = bed.provision("azure", "azure", MACHINES);
        // A NIC and a VM for each machine, and one more write for each failure.
        long reapplies = accepted(clouds.azure, "compute.reapplyVm");
        assertThat(clouds.azure.ledger().vms()).hasSize(MACHINES);
        Result azure =
                Result.of(clouds.azure, onAzure, AZURE_WRITES.leastSeconds(2L * MACHINES + reapplies), reapplies);
        return new Round(
                azure, CompletableFuture.supplyAsync(() -> awaitEc2(bed, ec2Start), wait -> new Thread(wait).start()));
    }

    private static Result awaitEc2(Testbed bed, Instant start) {
        double seconds = Samples.seconds(start, bed.feed.await("aws", MACHINES, "provisioned"));
        AwsLedger ledger = bed.clouds.aws.ledger();
        assertThat(ledger.instances()).hasSize(MACHINES);
        long launched = ledger.launched();
        return Result.of(bed.clouds.aws, seconds, RUN_INSTANCES.leastSeconds(launched), launched - MACHINES);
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

    private static void tell(Report report, String name, List<Result> results) {
        results.forEach(each -> report.figure(
                name + ", one round",
                "%.0f s against %.0f s, %d failed builds, %d of %d calls throttled",
                each.seconds(),
                each.least(),
                each.failures(),
                each.throttled(),
                each.calls()));
        report.figure(
                name + ", time against the least possible",
                "%s",
                Samples.of(results.stream()
                        .map(each -> each.seconds() / each.least())
                        .toList()));
        report.figure(
                name + ", percent of calls throttled",
                "%s",
                Samples.of(results.stream()
                        .map(each -> 100.0 * each.throttled() / each.calls())
                        .toList()));
    }
}
