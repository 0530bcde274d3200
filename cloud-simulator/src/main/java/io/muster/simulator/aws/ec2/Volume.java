package io.muster.simulator.aws.ec2;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An EBS volume.
 *
 * @param zone null if it was launched with the instance that still has it, whose zone it is in
 * @param change what is under way
 */
record Volume(
        String id,
        Disk disk,
        Map<String, String> tags,
        @Nullable String instanceId,
        @Nullable String zone,
        Instance.@Nullable ClientToken clientToken,
        @Nullable Change change) {
    enum Step {
        CREATE,
        ATTACH,
        DELETE
    }

    record Change(Step step, Instant ends) {}

    String state() {
        if (instanceId != null) {
            return "in-use";
        }
        return change == null ? "available" : change.step() == Step.CREATE ? "creating" : "deleting";
    }

    Volume with(Disk other) {
        return new Volume(id, other, tags, instanceId, zone, clientToken, change);
    }

    Volume tagged(Map<String, String> changed) {
        return new Volume(id, disk, changed, instanceId, zone, clientToken, change);
    }

    Volume heldBy(@Nullable String holder, String inZone) {
        return new Volume(id, disk, tags, holder, inZone, clientToken, null);
    }

    Volume undergoing(@Nullable Change next) {
        return new Volume(id, disk, tags, instanceId, zone, clientToken, next);
    }
}
