package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Refusal;

/** Whether there is quota and capacity for an instance to run, at its launch and at each start. */
record Admission(Settings settings, Instances instances) {
    void check(Order order) {
        Setting<Integer> quota = order.type().quota(order.spot());
        if (settings.exceeds(quota, instances.vcpusInUse(quota) + order.type().vcpus())) {
            throw order.spot()
                    ? new Refusal(400, "MaxSpotInstanceCountExceeded", "Max spot instance count exceeded")
                    : new Refusal(
                            400,
                            "VcpuLimitExceeded",
                            "You have requested more vCPU capacity than your current vCPU limit of "
                                    + settings.get(quota)
                                    + " allows for the instance bucket that the specified instance type belongs to.");
        }
        String zone = order.subnet().zone();
        if (isFull(settings, zone, order.spot())
                || settings.get(AwsSettings.FULL_TYPES).contains(order.type().name())) {
            throw new Refusal(
                    500,
                    "InsufficientInstanceCapacity",
                    order.spot()
                            ? "There is no Spot capacity available that matches your request."
                            : "We currently do not have sufficient "
                                    + order.type().name() + " capacity in the Availability Zone you requested (" + zone
                                    + ").");
        }
    }

    static boolean isFull(Settings settings, String zone, boolean spot) {
        return settings.get(AwsSettings.FULL_ZONES).contains(zone)
                || (spot && settings.get(AwsSettings.FULL_SPOT_ZONES).contains(zone));
    }
}
