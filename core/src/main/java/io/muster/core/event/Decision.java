package io.muster.core.event;

import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The classifier's answer to one failure. It counts only while that failure is current and unanswered. */
public sealed interface Decision extends Fact {
    /** The sequence number of the {@code ProvisionFailed} that this answers. */
    long failure();

    Diagnosis diagnosis();

    @Override
    default Writer writer() {
        return Writer.CLASSIFIER_SERVICE;
    }

    /** Without a {@code placement}, the machine starts again from its first choice. */
    record RetryScheduled(
            long failure,
            Diagnosis diagnosis,
            Instant at,
            @Nullable Placement placement) implements Decision {}

    record ProvisionSuspended(long failure, Diagnosis diagnosis, Hold hold, Duration probeInterval)
            implements Decision {}

    record ProvisionAbandoned(long failure, Diagnosis diagnosis) implements Decision {}

    record ProvisionSkipped(long failure, Diagnosis diagnosis) implements Decision {}
}
