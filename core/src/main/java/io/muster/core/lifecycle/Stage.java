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
    /** Whatever exists is to be deleted. There is no way back, since a delete may be under way. */
    CONDEMNED
}
