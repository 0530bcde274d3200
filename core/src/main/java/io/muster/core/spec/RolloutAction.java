package io.muster.core.spec;

import io.muster.core.text.Named;

public enum RolloutAction implements Named {
    PAUSE,
    /** Ends a pause, and releases the brake. */
    RESUME,
    /** Goes back to the last other spec that worked. */
    UNDO,
    /** Replaces every member, with the same spec. */
    RESTART
}
