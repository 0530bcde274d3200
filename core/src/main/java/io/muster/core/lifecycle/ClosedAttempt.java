package io.muster.core.lifecycle;

import io.muster.core.event.DeleteReason;
import org.jspecify.annotations.Nullable;

/**
 * What a sweep needs to know of an attempt that is over.
 *
 * @param reason why it could be deleted when it was closed; null if nothing allowed that
 */
public record ClosedAttempt(
        String name, String uid, @Nullable DeleteReason reason) {

    /** The machine is as it was just before the event that closed its attempt. */
    public static ClosedAttempt of(Machine before) {
        return new ClosedAttempt(
                before.name(),
                before.order().uid(),
                Warrant.forAttemptOf(before).map(Warrant::reason).orElse(null));
    }

    /** Whether an instance of it that shows now is deleted, unless its machine has been protected since. */
    public boolean allowsSweep() {
        return Warrant.forLatecomer(this, null).isPresent();
    }
}
