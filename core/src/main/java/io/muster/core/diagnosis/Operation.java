package io.muster.core.diagnosis;

import io.muster.core.text.Named;

/** The kind of call that a cloud refused. */
public enum Operation implements Named {
    AUTHENTICATE,
    CREATE,
    CONFIGURE,
    OBSERVE,
    DESTROY
}
