package io.muster.core.lifecycle;

import io.muster.core.text.Named;

/** How far an attempt has come. {@link Fold} has the transitions. */
public enum Stage implements Named {
    /** The create may or may not have been sent. Only the provisioner that opened the attempt knows. */
    OPENED,
    /** The create may have made an instance. */
    UNKNOWN,
    BUILDING,
    /** An instance that exists already is being given Muster's marks. */
    ADOPTING,
    /** The instance is provisioned, and nothing is being done to it. It may have been stopped. */
    RUNNING,
    /** A provisioned instance is being stopped, started or rebooted. */
    POWERING,
    /** A provisioned instance is following an {@link Adjustment}. */
    ADJUSTING,
    /** A provisioned instance is following a change under its cloud's own key. */
    UPDATING,
    /** A change needs the provisioned instance to be handed back, and is first checked for whether it can work. */
    CHECKING,
    /** The cloud no longer shows the provisioned instance. That may be the cloud's mistake, so it is still looked for. */
    LOST,
    /** A person has asked for a new instance in place of the lost one. What that left goes, unless it shows again. */
    REBUILDING,
    /** Whatever exists is to be deleted. There is no way back, since a delete may be under way. */
    CONDEMNED,
    /** The instance is to lose Muster's marks, and stay. There is no way back, since they may be off already. */
    RELEASING;

    /** Whether it has been provisioned and, as far as is known, still exists. */
    public boolean isInService() {
        return this == RUNNING || isChanging();
    }

    public boolean isChanging() {
        return isRefitting() || this == POWERING || this == ADJUSTING;
    }

    public boolean isRefitting() {
        return this == UPDATING || this == CHECKING;
    }

    public boolean isLost() {
        return this == LOST || this == REBUILDING;
    }
}
