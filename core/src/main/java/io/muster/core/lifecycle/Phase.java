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
    DESTROYED;

    public boolean isAtRest() {
        return this == PROVISIONED || this == FAILED || this == SKIPPED || this == DESTROYED;
    }
}
