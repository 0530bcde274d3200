package io.muster.provisioning.cloud;

import io.muster.core.spec.Volume;
import java.util.List;

/**
 * What a cloud can do besides, if a running or stopped instance can follow a spec with no restart. Each method reads before it
 * writes, so it can be repeated, and says whether the instance is now as the job's spec asks.
 */
public interface Adjustments {

    /** If the spec lists none, they are those that a create would get. */
    boolean setSecurityGroups(Job job);

    /** {@code before} has the sizes that the spec's volumes had, in the same order. None is ever made smaller. */
    boolean growVolumes(Job job, List<Volume> before);
}
