package io.muster.core.event;

import io.muster.core.spec.MachineSpec;
import org.jspecify.annotations.Nullable;

/** What users asked for. Each raises the machine's revision. */
public sealed interface Wish extends Fact {
    int revision();

    Cause cause();

    @Override
    default Writer writer() {
        return Writer.REQUEST_SERVICE;
    }

    /**
     * A new machine, or a new spec for one.
     *
     * @param installation the id that marks all its cloud resources
     * @param replaces the uid of the machine of this name that is to be destroyed first
     */
    record ProvisionRequested(
            int revision,
            Cause cause,
            String installation,
            String fleet,
            MachineSpec spec,
            @Nullable String replaces) implements Wish {

        public ProvisionRequested(int revision, Cause cause, String installation, String fleet, MachineSpec spec) {
            this(revision, cause, installation, fleet, spec, null);
        }
    }

    record RetryRequested(int revision, Cause cause) implements Wish {}

    record DestroyRequested(int revision, Cause cause) implements Wish {}
}
