package io.muster.core.lifecycle;

import io.muster.core.text.Named;

/** How far an attempt has come. {@link Fold} has the transitions. */
public enum Stage implements Named {
    /** The create may or may not have been sent. Only the provisioner that opened the attempt knows. */
    OPENED,
    /** The create may have made an instance. */
    UNKNOWN,
    BUILDING,
    RUNNING,
    /** A provisioned instance is being changed in place. */
    UPDATING,
    /** A change needs the provisioned instance to be handed back, and is first checked for whether it can work. */
    CHECKING,
    /** The cloud no longer shows the provisioned instance. That may be the cloud's mistake, so it is still looked for. */
    LOST,
    /** A person has asked for a new instance in place of the lost one. What that left goes, unless it shows again. */
    REBUILDING,
    /** Whatever exists is to be deleted. There is no way back, since a delete may be under way. */
    CONDEMNED;

    /** Whether it has been provisioned and, as far as is known, still exists. */
    public boolean isInService() {
        return this == RUNNING || isChanging();
    }

    public boolean isChanging() {
        return this == UPDATING || this == CHECKING;
    }

    public boolean isLost() {
        return this == LOST || this == REBUILDING;
    }
}
