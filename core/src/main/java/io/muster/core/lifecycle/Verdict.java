package io.muster.core.lifecycle;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.event.Decision;
import io.muster.core.event.Hold;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What is to be done about a {@link Trouble}, whether the classifier, a hold or a person settled it. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "verdict")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Verdict.Retry.class, name = "retry"),
    @JsonSubTypes.Type(value = Verdict.Suspend.class, name = "suspend"),
    @JsonSubTypes.Type(value = Verdict.Abandon.class, name = "abandon"),
    @JsonSubTypes.Type(value = Verdict.Skip.class, name = "skip")
})
public sealed interface Verdict {
    Diagnosis diagnosis();

    record Retry(Diagnosis diagnosis, Instant at, @Nullable Placement placement) implements Verdict {}

    record Suspend(Diagnosis diagnosis, Hold hold, Instant since, Duration probeInterval) implements Verdict {
        /** The first probe after {@code now}. Probes that change nothing are not logged, so it is worked out. */
        public Instant probeAfter(Instant now) {
            long past = Math.max(0, Duration.between(since, now).toMillis()) / Math.max(1, probeInterval.toMillis());
            return since.plus(probeInterval.multipliedBy(past + 1));
        }
    }

    record Abandon(Diagnosis diagnosis) implements Verdict {}

    record Skip(Diagnosis diagnosis) implements Verdict {}

    static Verdict of(Decision decision, Instant at) {
        return decision.accept(new Decision.Visitor<Verdict>() {
            @Override
            public Verdict visit(Decision.RetryScheduled retry) {
                return new Retry(retry.diagnosis(), retry.at(), retry.placement());
            }

            @Override
            public Verdict visit(Decision.ProvisionSuspended suspended) {
                return new Suspend(suspended.diagnosis(), suspended.hold(), at, suspended.probeInterval());
            }

            @Override
            public Verdict visit(Decision.ProvisionAbandoned abandoned) {
                return new Abandon(abandoned.diagnosis());
            }

            @Override
            public Verdict visit(Decision.ProvisionSkipped skipped) {
                return new Skip(skipped.diagnosis());
            }
        });
    }
}
