package io.muster.core.notices;

import io.muster.core.text.Named;

/** What a rule's {@code when} can name. */
public enum TroubleKind implements Named {
    HELD,
    FAILED,
    BRAKED,
    ACCOUNT_FAILING
}
