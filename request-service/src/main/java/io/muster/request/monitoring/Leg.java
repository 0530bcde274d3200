package io.muster.request.monitoring;

import io.muster.core.lifecycle.Machine;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a machine's life that has ended: a whole journey, or one step of it.
 *
 * @param journey the same for a journey and all its steps, and for no other
 * @param machine as the leg's last event left it, unless that event gave the name to another
 * @param error why it ended badly
 */
record Leg(
        String journey,
        boolean whole,
        String name,
        Machine machine,
        Instant from,
        Instant to,
        Map<String, String> attributes,
        @Nullable String error) {

    /** Different services' clocks stamp the two ends. */
    Leg {
        to = to.isBefore(from) ? from : to;
    }
}
