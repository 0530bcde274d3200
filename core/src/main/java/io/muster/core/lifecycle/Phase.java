package io.muster.core.lifecycle;

import io.muster.core.text.Named;

public enum Phase implements Named {
    PENDING,
    PROVISIONING,
    RETRYING,
    SUSPENDED,
    DESTROYING,
    PROVISIONED,
    FAILED,
    SKIPPED,
    DESTROYED,
    STOPPING,
    STOPPED,
    STARTING,
    FORGETTING,
    FORGOTTEN;

    public boolean isAtRest() {
        return hasSettledInstance() || isOver() || this == FAILED || this == SKIPPED;
    }

    /** Whether it has its instance, which runs or has been stopped by command, and nothing is being done to that. */
    public boolean hasSettledInstance() {
        return this == PROVISIONED || this == STOPPED;
    }

    /** Whether its name is free. */
    public boolean isOver() {
        return this == DESTROYED || this == FORGOTTEN;
    }

    /** Whether its name is free, or will be. */
    public boolean isEnding() {
        return isOver() || this == DESTROYING || this == FORGETTING;
    }
}
