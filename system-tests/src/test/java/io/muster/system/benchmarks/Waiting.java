package io.muster.system.benchmarks;

import io.muster.simulator.aws.control.AwsSettings;
import java.time.Duration;

/** The events that a hold of one of EC2's quotas writes, with Service Quotas and without. */
final class Waiting implements Benchmark {
    private static final int MACHINES = 50;
    private static final Duration BACKING_OFF = Duration.ofMinutes(3);
    private static final Duration COUNTED = Duration.ofMinutes(3);

    @Override
    public void run(Report report) throws Exception {
        try (Testbed bed = new Testbed()) {
            bed.clouds.aws.set(AwsSettings.VCPUS, 0);
            hold(bed, "read");
            report.figure("Events a minute, where Service Quotas answers", "%.1f", eventsAMinute(bed));
            bed.destroy("read", MACHINES);

            bed.clouds.aws.set(AwsSettings.QUOTAS_READABLE, false);
            hold(bed, "tried");
            Testbed.leaveAlone(BACKING_OFF);
            report.figure("Where it does not, from the fourth minute to the sixth", "%.1f", eventsAMinute(bed));
        }
    }

    private static void hold(Testbed bed, String fleet) {
        bed.apply("aws", fleet, MACHINES);
        bed.feed.await(fleet, MACHINES, "suspended");
    }

    private static double eventsAMinute(Testbed bed) throws InterruptedException {
        long before = bed.events();
        Testbed.leaveAlone(COUNTED);
        return (bed.events() - before) / (double) COUNTED.toMinutes();
    }
}
