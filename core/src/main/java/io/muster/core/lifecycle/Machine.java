package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.muster.core.spec.Build;
import io.muster.core.spec.Choices;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.ReadyCheck;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the log says about a name.
 *
 * @param successor a new machine of this name, which starts when this one is destroyed
 * @param setback why the machine has not been made
 * @param snag why its attempt cannot be observed or deleted; kept apart, so that the setback's verdict outlasts it
 * @param urged a person asked for a retry, which no hold may stop
 * @param spared lost attempts whose data was kept because the machine was protected; a destroy deletes that too
 * @param passedOver for its warnings; unlike {@link Budget#ruledOut}, it outlasts a suspension and a success
 * @param sizes those that a provisioner has chosen for a spec that gives cores and memory
 * @param volumes the name's kept volumes, which pass from one uid to the next
 */
public record Machine(
        String name,
        Order order,
        @Nullable Order successor,
        Phase phase,
        Instant since,
        int attempts,
        @Nullable Attempt attempt,
        @Nullable Trouble setback,
        @Nullable Trouble snag,
        Budget budget,
        boolean urged,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Attempt> spared,

        @Nullable Obstacle obstacle,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<PassedOver> passedOver,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> sizes,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<KeptVolume> volumes) {

    /** The order that a new request for this name would revise. */
    public Order latestOrder() {
        return requireNonNullElse(successor, order);
    }

    /** The spec that the cloud is dealing with: the open attempt's, or else the latest. */
    public MachineSpec activeSpec() {
        return attempt != null && attempt.formerSpec() != null ? attempt.formerSpec() : order.spec();
    }

    public String account() {
        return activeSpec().account();
    }

    /** Whether it has an attempt in such a stage. */
    public boolean isIn(Predicate<Stage> stage) {
        return attempt != null && stage.test(attempt.stage());
    }

    /** What is in the way right now. */
    public @Nullable Trouble trouble() {
        return snag != null ? snag : setback;
    }

    /** The trouble to show. A snag is shown once it has its verdict, but never in place of why a machine has failed. */
    public @Nullable Trouble shownTrouble() {
        return snag != null && snag.verdict() != null && phase != Phase.FAILED ? snag : setback;
    }

    public List<Trouble> undecided() {
        return Stream.concat(
                        Stream.concat(Stream.ofNullable(setback), Stream.ofNullable(snag)),
                        volumes.stream().flatMap(volume -> Stream.ofNullable(volume.trouble())))
                .filter(trouble -> trouble.verdict() == null)
                .toList();
    }

    public Optional<KeptVolume> keptVolume(@Nullable String volume) {
        return KeptVolume.usable(volumes, volume);
    }

    /** The spec's, with the sizes that were chosen for it, and only in the zone of its kept volumes. */
    public Choices choices() {
        return choicesFor(order.spec());
    }

    /** The same for a spec that this name is to have. */
    public Choices choicesFor(MachineSpec spec) {
        Choices asked = sizes.isEmpty() || !spec.equals(order.spec())
                ? spec.choices()
                : spec.choices().withSizes(sizes);
        return spec.keptVolumes().stream()
                .flatMap(volume -> keptVolume(volume.name()).stream())
                .findFirst()
                .map(kept -> asked.onlyIn(kept.zone()))
                .orElse(asked);
    }

    /** The keys of its spec that the instance neither satisfies nor can follow in place. */
    public List<String> outdatedKeys() {
        return attempt == null ? List.of() : outdatedKeys(attempt, order);
    }

    /** The same for a spec that it has not been given. */
    public List<String> outdatedKeysFor(MachineSpec spec) {
        return attempt == null ? List.of() : outdatedKeys(attempt.respecified(order.spec(), spec), order.with(spec));
    }

    /** Null if its spec has no check. */
    public @Nullable Boolean ready() {
        ReadyCheck check = order.spec().ready();
        return check == null ? null : attempt != null && attempt.isAvailable(check);
    }

    /** Where the next attempt may go, best first. */
    public List<Placement> candidates() {
        Choices choices = choices();
        List<Placement> possible = choices.placementsExcept(budget.ruledOut());
        List<Placement> open = new ArrayList<>(possible.isEmpty() ? choices.placements() : possible);
        if (!budget.tried().containsAll(open)) {
            open.removeAll(budget.tried());
        }
        if (setback != null
                && setback.verdict() instanceof Verdict.Retry retry
                && retry.placement() != null
                && open.remove(retry.placement())) {
            open.add(0, retry.placement());
        }
        return open;
    }

    /** When the spec says to stop trying, if it does and the machine is still being tried. */
    public Optional<Instant> givesUpAt() {
        boolean trying = !order.ends() && (!phase.isAtRest() || isIn(Stage::isChanging));
        return Optional.ofNullable(order.spec().giveUpAfter())
                .filter(limit -> trying)
                .map(order.at()::plus);
    }

    private List<String> outdatedKeys(Attempt open, Order wanted) {
        Adjustment adjustment = Adjustment.of(open, wanted, volumes);
        Build reached = adjustment.to().build();
        Attempt adjusted = !adjustment.isDue()
                ? open
                : (adjustment.setsGroups() ? open.doubtingGroups() : open)
                        .adjustedTo(reached.securityGroups(), reached.volumes(), wanted.spec());
        return adjusted.outdatedKeys(wanted.spec());
    }
}
