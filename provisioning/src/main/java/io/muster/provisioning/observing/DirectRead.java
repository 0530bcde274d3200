package io.muster.provisioning.observing;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Instance;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What reads by name or id show of an instance that a list lacks.
 *
 * @param leftovers null if the instance exists, or they could not be read
 */
public record DirectRead(
        Optional<Sighting> sighting, @Nullable List<String> leftovers) {

    public static DirectRead of(Cloud cloud, Job job) {
        Optional<Sighting> sighting = cloud.find(job);
        return new DirectRead(sighting, sighting.filter(Sighting::exists).isPresent() ? null : leftovers(cloud, job));
    }

    public Optional<Sighting> existing() {
        return sighting.filter(Sighting::exists);
    }

    /** The report that brings the attempt's warning up to date, unless it is. */
    public Optional<Report> news(Attempt attempt) {
        if (leftovers == null) {
            return Optional.empty();
        }
        Instance lost = requireNonNull(attempt.instance());
        List<Warning> warnings = new ArrayList<>(attempt.warnings());
        warnings.removeIf(warning -> warning.kind().equals(Warning.LEFTOVERS));
        if (!leftovers.isEmpty()) {
            warnings.add(new Warning(
                    Warning.LEFTOVERS,
                    "Lost instance " + lost.id() + " has left " + String.join(", ", leftovers) + "."));
        }
        return warnings.equals(attempt.warnings())
                ? Optional.empty()
                : Optional.of(new Report.DriftObserved(attempt.token(), lost, warnings, attempt.labels()));
    }

    /** A volume service that is down must not hide that the instance is lost. */
    private static @Nullable List<String> leftovers(Cloud cloud, Job job) {
        try {
            return cloud.leftovers().map(left -> left.of(job)).orElse(List.of());
        } catch (CloudException leftForTheNextSearch) {
            return null;
        }
    }
}
