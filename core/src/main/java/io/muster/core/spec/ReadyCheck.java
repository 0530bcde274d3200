package io.muster.core.spec;

import io.muster.core.text.Named;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to tell that a running machine is of use.
 *
 * @param port null for a signal
 * @param path only for HTTP
 * @param address the only one of the instance's addresses to check, or null for whichever answers
 * @param within how long after it runs it should be ready
 */
public record ReadyCheck(
        Kind kind,
        @Nullable Integer port,
        @Nullable String path,
        @Nullable Address address,
        Duration within) {

    public enum Kind implements Named {
        TCP,
        HTTP,
        /** The machine, or somebody who watches it, says so. */
        SIGNAL
    }

    public enum Address implements Named {
        PRIVATE,
        PUBLIC
    }
}
