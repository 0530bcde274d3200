package io.muster.core.event;

import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The classifier's answer to one failure. It counts only while that failure is current and unanswered. */
public sealed interface Decision extends Fact {
    /** Has a method for each kind, so that a new kind does not compile until every visitor handles it. */
    interface Visitor<R> {
        R visit(RetryScheduled decision);

        R visit(ProvisionSuspended decision);

        R visit(ProvisionAbandoned decision);

        R visit(ProvisionSkipped decision);
    }

    <R> R accept(Visitor<R> visitor);

    /** The sequence number of the {@code ProvisionFailed} that this answers. */
    long failure();

    Diagnosis diagnosis();

    @Override
    default Writer writer() {
        return Writer.CLASSIFIER_SERVICE;
    }

    @Override
    default <R> R match(
            Function<Wish, R> ifWish,
            Function<Report, R> ifReport,
            Function<Decision, R> ifDecision,
            Function<PoolFact, R> ifPool) {
        return ifDecision.apply(this);
    }

    /**
     * The machine is to be tried again.
     *
     * @param placement without one, the machine starts again from its first choice
     * @param ruledOut from now on, all the placements that cannot work, as in {@link Placement#includes}; null changes nothing
     */
    record RetryScheduled(
            long failure,
            Diagnosis diagnosis,
            Instant at,
            @Nullable Placement placement,
            @Nullable List<Placement> ruledOut)
            implements Decision {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record ProvisionSuspended(long failure, Diagnosis diagnosis, Hold hold, Duration probeInterval)
            implements Decision {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record ProvisionAbandoned(long failure, Diagnosis diagnosis) implements Decision {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record ProvisionSkipped(long failure, Diagnosis diagnosis) implements Decision {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
