package io.muster.core.event;

import io.muster.core.text.Named;

/** What a failure left in the cloud. */
public enum Outcome implements Named {
    NONE,
    EXISTS,
    UNKNOWN
}
