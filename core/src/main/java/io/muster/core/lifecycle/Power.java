package io.muster.core.lifecycle;

import io.muster.core.spec.PowerAction;
import org.jspecify.annotations.Nullable;

/**
 * What has been done to an instance by command.
 *
 * @param off whether it has been stopped
 * @param pending what is still to be done
 * @param rebootSent whether the pending reboot may have reached the cloud
 */
public record Power(boolean off, @Nullable PowerAction pending, boolean rebootSent) {

    public static final Power ON = new Power(false, null, false);

    Power wanting(@Nullable PowerAction action) {
        return new Power(off, action, false);
    }
}
