package io.muster.core.diagnosis;

import io.muster.core.text.Named;

public enum Category implements Named {
    TRANSIENT,
    THROTTLED,
    CONFLICT,
    CAPACITY,
    QUOTA,
    CREDENTIALS,
    PERMISSION,
    MISSING,
    INVALID,
    UNKNOWN
}
