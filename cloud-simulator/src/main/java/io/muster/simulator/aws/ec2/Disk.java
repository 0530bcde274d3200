package io.muster.simulator.aws.ec2;

import org.jspecify.annotations.Nullable;

/** An EBS volume as an image or a launch describes it. */
record Disk(
        String device,
        int sizeGb,
        String type,
        boolean deleteOnTermination,
        @Nullable String snapshotId) {}
