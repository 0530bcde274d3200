package io.muster.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.Plan;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Limit;
import io.muster.core.diagnosis.Operation;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.WhenBusy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds one account's new machines their places, in the order in which a provisioner and the classifier would try them. */
final class Placer {

    private static final Set<Category> NO_VERDICT = Set.of(Category.TRANSIENT, Category.THROTTLED, Category.UNKNOWN);
    private static final Set<String> NODE_TAKEN = Set.of(Finding.BUSY.code(), Finding.NONE_FREE.code());

    private final String account;
    private final AccountInquiry inquiry;
    private final CurrentHolds holds;
    private final boolean paused;
    private final Rulebook rules;
    private final RemainingRoom supply;
    private final Map<MachineSpec, Search> searches = new HashMap<>();

    /** A spec's way through its placements. Supply only shrinks, so the next machine of the spec goes on from here. */
    private static final class Search {
        final Deque<Placement> untried;
        final List<Warning> unresolved;

        @Nullable
        Forecast firstObstacle;

        /** It counts only if no placement is worth waiting for. */
        @Nullable
        Forecast finalError;

        /** That of the first placement for which the quota had no room. */
        Map<String, Long> unmetDemand = Map.of();

        Search(List<Placement> placements, List<Warning> unresolved) {
            this.untried = new ArrayDeque<>(placements);
            this.unresolved = unresolved;
        }
    }

    Placer(String account, AccountInquiry inquiry, CurrentHolds holds, boolean paused, Rulebook rules) {
        this.account = account;
        this.inquiry = inquiry;
        this.holds = holds;
        this.paused = paused;
        this.rules = rules;
        supply = new RemainingRoom(inquiry.headroom().orElse(Map.of()));
    }

    /** A placement that had no room may have some now, so each spec starts again from its first. */
    void giveBack(Attempt outgoing) {
        supply.giveBack(outgoing.launch().demand());
        searches.clear();
    }

    boolean hasFigures() {
        return inquiry.headroom().filter(figures -> !figures.isEmpty()).isPresent();
    }

    List<Plan.Shortfall> shortfalls() {
        return supply.shortfalls(account);
    }

    Forecast place(MachineSpec spec) {
        Search search = search(spec);
        for (; !search.untried.isEmpty(); search.untried.remove()) {
            Forecast forecast = tryIn(spec, search.untried.element(), search);
            ErrorStatus error = forecast.error();
            if (error != null && error.category().isFinal()) {
                search.finalError = requireNonNullElse(search.finalError, forecast);
            } else if (error != null && (error.category() == Category.CAPACITY || error.category() == Category.QUOTA)) {
                search.firstObstacle = requireNonNullElse(search.firstObstacle, forecast);
            } else {
                return withOtherNames(unlessPaused(forecast), search);
            }
        }
        supply.turnAway(search.unmetDemand);
        return withOtherNames(
                unlessPaused(search.firstObstacle != null ? search.firstObstacle : requireNonNull(search.finalError)),
                search);
    }

    /** The error names one thing that is missing, and the warnings all the others. */
    private static Forecast withOtherNames(Forecast forecast, Search search) {
        ErrorStatus error = forecast.error();
        return forecast.warned(search.unresolved.stream()
                .filter(warning -> error == null || !warning.message().equals(error.message()))
                .toList());
    }

    /** For a machine that gets the node which its name has now. That the node is taken is then no obstacle. */
    Forecast placeOnOwnNode(MachineSpec spec, Placement placement) {
        Placement first = spec.choices().firstPlacement();
        Optional<Answer.Result> result = inquiry.result(spec, first);
        CloudError error = result.flatMap(found -> obstacle(spec, found)).orElse(null);
        if (result.isEmpty()) {
            return unlessPaused(unchecked(spec, placement));
        }
        boolean fits = error == null
                || NODE_TAKEN.contains(String.valueOf(error.code()))
                || (diagnose(spec, error).category() == Category.CAPACITY && !isNoSuchPlace(error));
        Forecast forecast = fits
                ? Forecast.of(Plan.Action.CREATE, placement, result.get().imageId())
                : refused(spec, placement, requireNonNull(error));
        return withOtherNames(unlessPaused(forecast), search(spec));
    }

    /** An adoption takes no quota, and no hold but that of the login stops it. */
    Forecast adopt(MachineSpec spec) {
        Placement asked = spec.choices().firstPlacement();
        Answer.Result result = inquiry.result(spec, asked).orElse(null);
        if (result == null || result.traits() == null) {
            Forecast other = result == null || result.error() == null
                    ? unchecked(spec, asked)
                    : refused(spec, asked, result.error());
            return other.action() == Plan.Action.CREATE
                    ? Forecast.of(Plan.Action.ADOPT, asked, null).warned(other.warnings())
                    : other;
        }
        Placement found = requireNonNullElse(result.placement(), asked);
        List<String> unmet = result.traits().keysUnmetBy(spec, found.zone());
        return Forecast.of(Plan.Action.ADOPT, found, result.imageId())
                .warned(
                        unmet.isEmpty()
                                ? List.of()
                                : List.of(new Warning(
                                        Warning.OUTDATED,
                                        "The instance is adopted as it is, though the spec has another "
                                                + String.join(", ", unmet) + ".")));
    }

    /** What the spec names and the cloud lacks. */
    List<Warning> unresolved(MachineSpec spec) {
        return search(spec).unresolved;
    }

    private Search search(MachineSpec spec) {
        return searches.computeIfAbsent(spec, any -> {
            List<Placement> placements = spec.choices().placements();
            return new Search(
                    placements,
                    placements.stream()
                            .flatMap(placement -> inquiry.result(spec, placement).stream())
                            .flatMap(result -> warnings(spec, result))
                            .distinct()
                            .toList());
        });
    }

    private Stream<Warning> warnings(MachineSpec spec, Answer.Result result) {
        return result.allErrors().flatMap(error -> {
            // Where zones and networks are both listed, pairs that do not go together are to be expected.
            boolean mistyped = isNoSuchPlace(error) && !error.equals(result.error());
            if (isHopeless(spec, error) || mistyped) {
                return Stream.of(new Warning(Plan.UNRESOLVED, error.message()));
            }
            return error.equals(result.error()) || diagnose(spec, error).category() == Category.CAPACITY
                    ? Stream.empty()
                    : Stream.of(new Warning(Plan.UNCHECKED, "Not every name could be checked: " + error.message()));
        });
    }

    /** What would stop a machine in one placement. A name that must be mended comes before whatever could pass. */
    private Optional<CloudError> obstacle(MachineSpec spec, Answer.Result result) {
        return result.allErrors()
                .filter(error -> isHopeless(spec, error))
                .findFirst()
                .or(() -> Optional.ofNullable(result.error()))
                .or(() -> result.allErrors().filter(Placer::isNoSuchPlace).findFirst());
    }

    private boolean isHopeless(MachineSpec spec, CloudError error) {
        return diagnose(spec, error).category().isFinal();
    }

    private static boolean isNoSuchPlace(CloudError error) {
        return Finding.NO_SUCH_PLACE.code().equals(error.code());
    }

    /** Such a machine would be suspended, but no wait could help it. */
    private boolean hasNoPlace(MachineSpec spec) {
        return spec.choices().placements().stream()
                .allMatch(placement -> inquiry.result(spec, placement).stream()
                        .flatMap(Answer.Result::allErrors)
                        .anyMatch(Placer::isNoSuchPlace));
    }

    private Forecast tryIn(MachineSpec spec, Placement placement, Search search) {
        Answer.Result result = inquiry.result(spec, placement).orElse(null);
        Optional<CloudError> obstacle = Optional.ofNullable(result).flatMap(found -> obstacle(spec, found));
        if (obstacle.isPresent()) {
            return refused(spec, placement, obstacle.get());
        }
        Optional<Trouble> hold = holdInTheWay(spec, placement, result);
        if (hold.isPresent()) {
            return Forecast.like(hold.get(), placement)
                    .warned(result == null ? List.of(inquiry.unchecked()) : List.of());
        }
        if (result == null) {
            return unchecked(spec, placement);
        }
        List<String> lacking = supply.lacking(result.demand());
        if (!lacking.isEmpty()) {
            search.unmetDemand = search.unmetDemand.isEmpty() ? result.demand() : search.unmetDemand;
            return Forecast.stopped(Plan.Action.WAIT, placement, noRoom(lacking.get(0)));
        }
        if (!supply.take(result)) {
            return refused(
                    spec,
                    placement,
                    Finding.NONE_FREE.error(
                            Operation.CREATE, "The file's other machines take every free node that fits."));
        }
        return Forecast.of(Plan.Action.CREATE, requireNonNullElse(result.placement(), placement), result.imageId())
                .warned(inquiry.headroom().isPresent() ? List.of() : List.of(inquiry.unchecked()));
    }

    /** Where the cloud has just given its figures or its free nodes, they count, since the hold's next probe will see them too. */
    private Optional<Trouble> holdInTheWay(MachineSpec spec, Placement placement, Answer.@Nullable Result result) {
        Map<String, Long> demand = result == null ? Map.of() : result.demand();
        return holds.of(Hold.capacity(spec, placement))
                .filter(any -> result == null || result.nodes().isEmpty())
                .or(() -> new TreeMap<>(demand)
                        .entrySet().stream()
                                .filter(each -> !supply.measures(each.getKey()))
                                .flatMap(each -> holds.ofQuota(account, each.getKey(), each.getValue()).stream())
                                .findFirst());
    }

    private Forecast unchecked(MachineSpec spec, Placement placement) {
        return holds.of(Hold.credentials(account))
                .map(example -> Forecast.like(example, placement))
                .or(() -> inquiry.failure()
                        .filter(failure -> diagnose(spec, failure).category() == Category.CREDENTIALS)
                        .map(failure -> refused(spec, placement, failure)))
                .orElseGet(() -> Forecast.of(Plan.Action.CREATE, placement, null))
                .warned(List.of(inquiry.unchecked()));
    }

    private Forecast refused(MachineSpec spec, Placement placement, CloudError error) {
        Diagnosis diagnosis = diagnose(spec, error);
        if (NO_VERDICT.contains(diagnosis.category())) {
            return Forecast.of(Plan.Action.CREATE, placement, null).warned(List.of(inquiry.unchecked(error)));
        }
        boolean skips = diagnosis.category() == Category.CONFLICT && spec.whenBusy() == WhenBusy.SKIP;
        Plan.Action action = diagnosis.category().isFinal() || (isNoSuchPlace(error) && hasNoPlace(spec))
                ? Plan.Action.FAIL
                : skips ? Plan.Action.SKIP : Plan.Action.WAIT;
        return Forecast.stopped(action, placement, ErrorStatus.of(error, diagnosis));
    }

    /** A pause is met before all else, but a name that must be mended is the more useful news. */
    private Forecast unlessPaused(Forecast forecast) {
        if (!paused || forecast.action() == Plan.Action.FAIL) {
            return forecast;
        }
        CloudError error = Finding.PAUSED.error(Operation.CREATE, "Account " + account + " is paused.");
        return new Forecast(
                Plan.Action.WAIT,
                forecast.placement(),
                forecast.imageId(),
                ErrorStatus.of(error, rules.diagnose(null, error)),
                Hold.paused(account).id(),
                forecast.warnings());
    }

    private Diagnosis diagnose(MachineSpec spec, CloudError error) {
        return rules.diagnose(spec.cloud(), error);
    }

    private static ErrorStatus noRoom(String resource) {
        return ErrorStatus.of(
                Finding.NO_ROOM.error(Operation.CREATE, "The account's quota of " + resource + " has no room for it."),
                new Diagnosis(
                        Category.QUOTA,
                        "plan",
                        "Raise the quota, or free some of it. A machine that waits resumes by itself.",
                        new Limit(resource, null, null),
                        false));
    }
}
