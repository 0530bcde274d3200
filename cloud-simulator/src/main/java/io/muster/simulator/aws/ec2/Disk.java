package io.muster.simulator.aws.ec2;

import org.jspecify.annotations.Nullable;

/** An EBS volume as an image or a launch describes it. */
record Disk(
        String device,
        int sizeGb,
        String type,
        boolean deleteOnTermination,
        @Nullable String snapshotId,
        @Nullable String kmsKey) {
    static final String DEFAULT_KEY = "alias/aws/ebs";

    /** One that is not encrypted. */
    Disk(String device, int sizeGb, String type, boolean deleteOnTermination, @Nullable String snapshotId) {
        this(device, sizeGb, type, deleteOnTermination, snapshotId, null);
    }

    Disk attachedAs(String otherDevice, boolean goesWithInstance) {
        return new Disk(otherDevice, sizeGb, type, goesWithInstance, snapshotId, kmsKey);
    }

    Disk sized(int otherGb) {
        return new Disk(device, otherGb, type, deleteOnTermination, snapshotId, kmsKey);
    }
}
