package io.muster.core.event;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.json.Shared;
import io.muster.core.spec.Placement;
import java.util.Map;

/** A failure as a provisioner reports it, with no judgement. {@code demand} is as in {@link Launch}, if known. */
public record Failure(Activity during, CloudError error, Outcome outcome, Placement placement, Map<String, Long> demand)
        implements Shared {}
