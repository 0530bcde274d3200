package io.muster.provisioning.machines;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.event.Instance;
import io.muster.core.lifecycle.Attempt;
import io.muster.provisioning.cloud.Sighting;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one list call said about one attempt.
 *
 * @param takenAt when the call began
 * @param error why it said nothing
 * @param hasImage null unless the attempt's image was checked
 */
public record ListResult(
        Instant takenAt,
        List<Sighting> sightings,
        @Nullable CloudError error,
        @Nullable Boolean hasImage) {

    /** The instance that the log names, and not a twin of it. */
    public Optional<Sighting> of(Attempt attempt) {
        Instance named = attempt.instance();
        return sightings.stream()
                .filter(each ->
                        named != null && named.id().equals(each.instance().id()))
                .findFirst();
    }
}
