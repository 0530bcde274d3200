package io.muster.core.spec;

import io.muster.core.text.Named;

public enum WhenBusy implements Named {
    WAIT,
    SKIP
}
