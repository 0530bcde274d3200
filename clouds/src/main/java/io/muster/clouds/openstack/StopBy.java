package io.muster.clouds.openstack;

import io.muster.core.text.Named;

/** How an account's servers are stopped. */
public enum StopBy implements Named {
    /** The server keeps its host, so a start always has room. */
    STOP,
    /** The server gives up its host, which ends the billing on clouds that charge for one that is only shut off. */
    SHELVE
}
