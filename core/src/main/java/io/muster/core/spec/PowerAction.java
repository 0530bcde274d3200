package io.muster.core.spec;

import io.muster.core.text.Named;

public enum PowerAction implements Named {
    STOP,
    START,
    REBOOT
}
