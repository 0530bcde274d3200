package io.muster.core.event;

import io.muster.core.spec.MachineSpec;

/** What users asked for. Each raises the machine's revision. */
public sealed interface Wish extends Fact {
    int revision();

    Cause cause();

    @Override
    default Writer writer() {
        return Writer.REQUEST_SERVICE;
    }

    /** A new machine, or a new spec for one. {@code installation} is the id that marks all its cloud resources. */
    record ProvisionRequested(int revision, Cause cause, String installation, String fleet, MachineSpec spec)
            implements Wish {}

    record RetryRequested(int revision, Cause cause) implements Wish {}

    record DestroyRequested(int revision, Cause cause) implements Wish {}
}
