package io.muster.provisioning.machines;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Activity;
import io.muster.core.event.Evidence;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.spec.Placement;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one account's worker knows that bears on a failure. It goes into the report as {@link Evidence}. */
public final class KnownEvidence {
    private static final Duration RECENT = Duration.ofHours(1);
    private static final int MOST_REMEMBERED = 10_000;

    private final InstantSource clock;

    /** The least recently noted first. A new worker learns it again from the machines that are running. */
    private final Map<Likeness, Instant> lastBuilt = new LinkedHashMap<>();

    private final Map<TrackedMachine, Map.Entry<Placement, Checks>> checked = new HashMap<>();

    /** Has only the build's hash, so that the user data of destroyed machines is not kept in memory. */
    private record Likeness(int build, Placement placement) {
        static Likeness of(Machine machine, Placement placement) {
            return new Likeness(machine.activeSpec().build().hashCode(), placement);
        }
    }

    /** What lookups and usage figures showed just before a try. */
    public record Checks(
            @Nullable Boolean namesExist, @Nullable String fullQuota) {
        public static final Checks NONE = new Checks(null, null);
    }

    public KnownEvidence(InstantSource clock) {
        this.clock = clock;
    }

    /** Notes the machine if it is running. */
    public void learnFrom(Machine machine) {
        Attempt attempt = machine.attempt();
        if (attempt != null && attempt.stage().isInService() && attempt.traits() == null) {
            Likeness shape = Likeness.of(machine, attempt.launch().placement());
            lastBuilt.put(
                    shape, Times.later(attempt.since(), requireNonNullElse(lastBuilt.remove(shape), Instant.MIN)));
            if (lastBuilt.size() > MOST_REMEMBERED) {
                lastBuilt.remove(lastBuilt.keySet().iterator().next());
            }
        }
    }

    public boolean hasChecksFor(TrackedMachine machine) {
        return checked.containsKey(machine);
    }

    /** They count for the machine's next failure alone, and only in that placement. */
    public void add(TrackedMachine machine, Placement placement, Checks checks) {
        checked.put(machine, Map.entry(placement, checks));
    }

    public void forgetChecks(TrackedMachine machine) {
        checked.remove(machine);
    }

    Evidence take(TrackedMachine machine, Activity during, CloudError error, Placement placement) {
        Map.Entry<Placement, Checks> last = checked.remove(machine);
        Checks checks = last != null && last.getKey().equals(placement) ? last.getValue() : Checks.NONE;
        // The session is dropped after each error that is blamed on it, so a call that got further has logged in again.
        boolean freshLogin = machine.state().budget().streaks().containsKey(Category.CREDENTIALS);
        Boolean loginWorks =
                (freshLogin && error.status() != null) ? error.operation() != Operation.AUTHENTICATE : null;
        if (during.isUpkeep()
                || during == Activity.RUN
                || during == Activity.WAIT
                || during.powerAction().isPresent()
                || machine.state().order().spec().adopt() != null) {
            return new Evidence(null, null, null, null, loginWorks);
        }

        Placement worksIn = lastBuilt.isEmpty()
                ? null
                : machine.state().choicesFor(machine.state().activeSpec()).placements().stream()
                        .filter(other ->
                                !other.equals(placement) && likeBuilt(machine, other) == Evidence.Age.WITHIN_THE_HOUR)
                        .findFirst()
                        .orElse(null);
        return new Evidence(
                likeBuilt(machine, placement),
                worksIn,
                error.isFailedLookup() ? Boolean.FALSE : checks.namesExist(),
                checks.fullQuota(),
                loginWorks);
    }

    Evidence.@Nullable Age likeBuilt(TrackedMachine machine, Placement placement) {
        Instant built = lastBuilt.get(Likeness.of(machine.state(), placement));
        if (built == null) {
            return null;
        }
        return built.plus(RECENT).isAfter(clock.instant()) ? Evidence.Age.WITHIN_THE_HOUR : Evidence.Age.EARLIER;
    }
}
