package io.muster.core.event;

import io.muster.core.text.Named;

/** Why Muster deletes something. {@code Warrant} says how much each reason allows. */
public enum DeleteReason implements Named {
    /** A destroy or a replace was asked for. */
    DESTROY,
    /** The instance is lost, and a retry or a changed spec has asked for another. */
    REBUILD,
    /** The same for a protected machine, whose data stays. */
    REBUILD_PROTECTED,
    /** A changed spec asks for something that the cloud does only to an instance that has been handed back. */
    REACQUIRE,
    /** The attempt failed, or was given up, before it was ever provisioned. */
    NEVER_PROVISIONED,
    /** A create made a second instance beside the one that the log names. */
    TWIN,
    /** {@code volumes destroy} was asked for. */
    DESTROY_VOLUME
}
