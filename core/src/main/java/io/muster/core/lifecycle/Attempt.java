package io.muster.core.lifecycle;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.muster.core.event.DeleteReason;
import io.muster.core.event.Instance;
import io.muster.core.event.Launch;
import io.muster.core.event.Patience;
import io.muster.core.event.Report;
import io.muster.core.event.Traits;
import io.muster.core.event.Warning;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.ReadyCheck;
import io.muster.core.spec.Volume;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One try at making an instance, from {@code AttemptStarted} until it is closed.
 *
 * @param since when it entered its stage
 * @param formerSpec the spec that it started from, if that is no longer the machine's
 * @param seen whether a read has ever shown the instance, after which "not found" means gone
 * @param labels those that are set on the instance
 * @param foundAt when the instance turned up, if the create's outcome was unknown until then
 * @param lastGoodSpec the spec that the instance satisfied before a change in place that has not succeeded yet
 * @param wish what a person has asked for, short of a destroy, that allows deleting what was once provisioned
 * @param powered null until a stop, start or reboot is asked for; read it with {@link #power}
 * @param checked null unless it has had a ready check; read it with {@link #readiness}
 * @param traits null unless the instance was adopted
 * @param attached the names of the kept volumes that the instance has been given
 * @param groupsInDoubt whether a change of its security groups has begun and not ended
 * @param health null unless the machine is in a pool
 */
public record Attempt(
        String token,
        Launch launch,
        Patience patience,
        Stage stage,
        Instant since,
        @Nullable MachineSpec formerSpec,
        @Nullable Instance instance,
        boolean seen,
        Map<String, String> labels,
        List<Warning> warnings,
        @Nullable Instant foundAt,
        @Nullable MachineSpec lastGoodSpec,
        @Nullable DeleteReason wish,
        @Nullable Power powered,
        @Nullable Readiness checked,
        @Nullable Traits traits,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> attached,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean groupsInDoubt,
        @Nullable MemberHealth health) {

    static Attempt opened(Report.AttemptStarted started, MachineSpec spec, Instant at) {
        return new Attempt(
                started.token(),
                started.launch(),
                started.patience(),
                Stage.OPENED,
                at,
                null,
                null,
                false,
                spec.labels(),
                List.of(),
                null,
                null,
                null,
                null,
                null,
                null,
                List.of(),
                false,
                null);
    }

    /** It has none of the spec's labels yet. */
    static Attempt adopting(Report.AdoptionStarted started, Instant at) {
        return new Attempt(
                started.token(),
                started.launch(),
                started.patience(),
                Stage.ADOPTING,
                at,
                null,
                started.instance(),
                true,
                Map.of(),
                List.of(),
                null,
                null,
                null,
                null,
                null,
                started.traits(),
                List.of(),
                false,
                null);
    }

    public Power power() {
        return requireNonNullElse(powered, Power.ON);
    }

    public Readiness readiness() {
        return requireNonNullElse(checked, Readiness.UNKNOWN);
    }

    /** Whether it is provisioned and, as far as is known, running. */
    public boolean isOn() {
        return stage.isInService() && power().equals(Power.ON) && !hasWarning(Warning.NOT_RUNNING);
    }

    public boolean hasWarning(String kind) {
        return warnings.stream().anyMatch(warning -> warning.kind().equals(kind));
    }

    /** Whether it runs, and passes the check if there is one. */
    public boolean isAvailable(@Nullable ReadyCheck check) {
        return isOn() && (check == null || readiness().satisfies(check));
    }

    /** From when on a cloud that shows no trace of the attempt can be believed. */
    public Instant settledAt() {
        return since.plus(patience.settleTime());
    }

    /** Those that the instance was made with. */
    public Map<String, String> firstLabels() {
        return formerSpec == null ? labels : formerSpec.labels();
    }

    public Instant buildDeadline() {
        return since.plus(patience.buildTimeout());
    }

    public Instant deleteDeadline() {
        return since.plus(patience.deleteTimeout());
    }

    Attempt entering(Stage next, Instant at) {
        return next == stage
                ? this
                : changed(copy -> {
                    copy.stage = next;
                    copy.since = at;
                    copy.foundAt = stage == Stage.UNKNOWN ? at : foundAt;
                });
    }

    Attempt with(@Nullable Instance found, boolean read) {
        return changed(copy -> {
            copy.instance = found;
            copy.seen |= read;
        });
    }

    Attempt observed(Instance found, List<Warning> nowWarned, Map<String, String> nowSet) {
        return with(found, true).changed(copy -> {
            copy.warnings = nowWarned;
            copy.labels = nowSet;
        });
    }

    Attempt updatingFrom(@Nullable MachineSpec spec) {
        return changed(copy -> copy.lastGoodSpec = spec);
    }

    Attempt wishedAway(@Nullable DeleteReason reason) {
        return changed(copy -> copy.wish = reason);
    }

    Attempt with(Power power) {
        return changed(copy -> copy.powered = power.equals(Power.ON) ? null : power);
    }

    Attempt with(Readiness readiness) {
        return changed(copy -> copy.checked = readiness);
    }

    Attempt attaching(String volume, boolean has) {
        Stream<String> others = attached.stream().filter(name -> !name.equals(volume));
        return changed(copy -> copy.attached = (has ? Stream.concat(others, Stream.of(volume)) : others)
                .sorted()
                .toList());
    }

    Attempt withHealth(@Nullable MemberHealth other) {
        return Objects.equals(health, other) ? this : changed(copy -> copy.health = other);
    }

    Attempt doubtingGroups() {
        return changed(copy -> copy.groupsInDoubt = true);
    }

    /** Once the instance has these groups and volumes. */
    Attempt adjustedTo(List<String> groups, List<Volume> volumes, MachineSpec wanted) {
        MachineSpec from = requireNonNullElse(formerSpec, wanted);
        MachineSpec satisfied = from.with(from.build().adjustedTo(groups, volumes));
        return changed(copy -> {
            copy.formerSpec = satisfied.equals(wanted) ? null : satisfied;
            copy.traits =
                    traits != null && groupsInDoubt && !groups.isEmpty() ? traits.withSecurityGroups(groups) : traits;
            copy.groupsInDoubt = false;
        });
    }

    Attempt respecified(MachineSpec before, MachineSpec after) {
        MachineSpec original = requireNonNullElse(formerSpec, before);
        return madeFrom(original.equals(after) ? null : original);
    }

    Attempt madeFrom(@Nullable MachineSpec spec) {
        return changed(copy -> copy.formerSpec = spec);
    }

    /** The fleet keys of {@code wanted} that the instance does not satisfy, and cannot without being rebuilt. */
    public List<String> outdatedKeys(MachineSpec wanted) {
        return OutdatedKeys.of(this, wanted);
    }

    /** Where it was asked to be, and where the cloud put it if the zone was left open. */
    public Placement placement() {
        Placement asked = launch.placement();
        return asked.zone() != null || instance == null
                ? asked
                : new Placement(asked.size(), instance.zone(), asked.network());
    }

    private Attempt changed(Consumer<Copy> change) {
        Copy copy = new Copy();
        change.accept(copy);
        return new Attempt(
                token,
                launch,
                patience,
                copy.stage,
                copy.since,
                copy.formerSpec,
                copy.instance,
                copy.seen,
                copy.labels,
                copy.warnings,
                copy.foundAt,
                copy.lastGoodSpec,
                copy.wish,
                copy.powered,
                copy.checked,
                copy.traits,
                copy.attached,
                copy.groupsInDoubt,
                copy.health);
    }

    /** The components that can change. */
    private final class Copy {
        Stage stage = stage();
        Instant since = since();

        @Nullable
        MachineSpec formerSpec = formerSpec();

        @Nullable
        Instance instance = instance();

        boolean seen = seen();
        Map<String, String> labels = labels();
        List<Warning> warnings = warnings();

        @Nullable
        Instant foundAt = foundAt();

        @Nullable
        MachineSpec lastGoodSpec = lastGoodSpec();

        @Nullable
        DeleteReason wish = wish();

        @Nullable
        Power powered = powered();

        @Nullable
        Readiness checked = checked();

        @Nullable
        Traits traits = traits();

        List<String> attached = attached();
        boolean groupsInDoubt = groupsInDoubt();

        @Nullable
        MemberHealth health = health();
    }
}
