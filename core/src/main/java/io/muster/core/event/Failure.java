package io.muster.core.event;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.json.Shared;
import io.muster.core.spec.Placement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A failure as a provisioner reports it, with no judgement. {@code demand} is as in {@link Launch}, if known. */
public record Failure(
        Activity during,
        CloudError error,
        Outcome outcome,
        Placement placement,
        Map<String, Long> demand,
        @Nullable Evidence evidence)
        implements Shared {
    public Failure {
        evidence = Evidence.NONE.equals(evidence) ? null : evidence;
    }

    public Failure(Activity during, CloudError error, Outcome outcome, Placement placement, Map<String, Long> demand) {
        this(during, error, outcome, placement, demand, null);
    }

    public Failure with(Evidence other) {
        return new Failure(during, error, outcome, placement, demand, other);
    }

    public Evidence evidenceOrNone() {
        return requireNonNullElse(evidence, Evidence.NONE);
    }
}
