package io.muster.core.api;

import io.muster.core.text.Named;
import org.jspecify.annotations.Nullable;

/**
 * What became of a request, for one machine or pool. Its status reflects the request once it has this uid and revision.
 *
 * @param changed false if there was nothing to do, and then {@code note} may say why
 * @param action what was set going, if anything
 */
public record Receipt(
        String name,
        String fleet,
        String uid,
        int revision,
        boolean changed,
        @Nullable String note,
        @Nullable Action action) {

    public Receipt noting(@Nullable String more) {
        return more == null
                ? this
                : new Receipt(name, fleet, uid, revision, changed, note == null ? more : note + " " + more, action);
    }

    public enum Action implements Named {
        CREATE,
        UPDATE,
        REPLACE,
        RETRY,
        DESTROY,
        STOP,
        START,
        REBOOT,
        EXTEND,
        READY,
        FORGET,
        DESTROY_VOLUME,
        /** A pool has taken the machine in. */
        JOIN,
        CLAIM,
        SCALE,
        PAUSE,
        RESUME,
        UNDO,
        RESTART
    }
}
