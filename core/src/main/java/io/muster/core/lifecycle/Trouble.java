package io.muster.core.lifecycle;

import io.muster.core.event.Failure;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A failure that still stands.
 *
 * @param id the sequence number of the event that reported it
 * @param verdict null until the classifier has answered
 */
public record Trouble(
        long id, Instant at, Failure failure, @Nullable Verdict verdict) {
    Trouble answered(Verdict answer) {
        return new Trouble(id, at, failure, answer);
    }
}
