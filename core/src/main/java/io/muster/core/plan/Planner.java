package io.muster.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolPlan;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Warnings;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.event.Activity;
import io.muster.core.event.Failure;
import io.muster.core.event.Hold;
import io.muster.core.event.Instance;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Order;
import io.muster.core.lifecycle.Trouble;
import io.muster.core.lifecycle.Verdict;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Placement;
import io.muster.core.spec.Request;
import io.muster.core.wishes.WishWriter;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes one plan: ask it for its {@link #questions}, and give it whatever answers come. It writes nothing. */
public final class Planner {
    private final Situation situation;
    private final Rulebook rules;
    private final Set<String> pruned;
    private final Instant now;
    private final CurrentHolds holds;
    private final List<Change> changes;
    private final PoolPlans pools;
    private final Map<String, AccountInquiry> inquiries = new TreeMap<>();
    private final Map<String, Placer> placers = new TreeMap<>();

    /**
     * What the log says.
     *
     * @param journals by name: those of the names that the apply is about, of its fleets' other machines and pools, and of all machines in trouble
     * @param fleets the file's, even those in which it lists no machine
     * @param paused the names of the paused accounts
     */
    public record Situation(Map<String, Journal> journals, Set<String> fleets, Set<String> paused) {}

    public Planner(Request.Apply request, Situation situation, Rulebook rules, Instant now) {
        this.situation = situation;
        this.rules = rules;
        this.now = now;
        pruned = request.prune();
        holds = new CurrentHolds(known().toList());
        changes = request.machines().stream()
                .map(wanted -> Change.of(
                        situation.journals().getOrDefault(wanted.name(), Journal.empty(wanted.name())),
                        wanted,
                        request.replace().contains(wanted.name()),
                        now))
                .toList();
        pools = new PoolPlans(request, situation, now);
        gatherQuestions();
    }

    /** One for each account that there is something to ask of, unless its login is known to be refused. */
    public List<Question> questions(Supplier<String> ids) {
        return inquiries.entrySet().stream()
                .filter(each -> !each.getValue().isEmpty()
                        && holds.of(Hold.credentials(each.getKey())).isEmpty())
                .map(each -> each.getValue().question(ids.get()))
                .toList();
    }

    /** The {@code answers} are by account. It can be called once. */
    public Plan plan(Map<String, Answer> answers) {
        inquiries.forEach((account, inquiry) -> Optional.ofNullable(answers.get(account))
                .or(() -> holds.of(Hold.credentials(account))
                        .map(example -> Answer.failed("", example.failure().error())))
                .ifPresent(inquiry::answered));
        changes.forEach(change -> change.outgoing().ifPresent(placer(change.account())::giveBack));
        Map<String, Plan.Entry> entries = new HashMap<>();
        // A machine that names its node goes first, so that one which could take any does not take that.
        changes.stream()
                .sorted(Comparator.comparing(change -> !change.namesNode()))
                .forEachOrdered(change -> entries.put(change.wanted().name(), entry(change, forecast(change))));
        List<Plan.Unlisted> unlisted = unlisted(
                Stream.concat(entries.keySet().stream(), pools.takenIn()).collect(toSet()));
        List<PoolPlan> poolPlans = pools.plans(this::placer);
        return new Plan(
                changes.stream().allMatch(change -> change.refusal() == null)
                        && unlisted.stream().allMatch(each -> each.refusal() == null)
                        && poolPlans.stream().allMatch(each -> each.refusal() == null),
                changes.stream()
                        .map(change ->
                                requireNonNull(entries.get(change.wanted().name())))
                        .toList(),
                placers.values().stream()
                        .flatMap(placer -> placer.shortfalls().stream())
                        .toList(),
                unlisted,
                poolPlans);
    }

    /** Every spec's first choice is looked up before any fallback, in case there is no time for all. */
    private void gatherQuestions() {
        List<MachineSpec> specs = Stream.concat(
                        changes.stream().filter(Change::needsLookups).map(Change::placeable), pools.specs())
                .distinct()
                .toList();
        specs.forEach(
                spec -> inquiry(spec.account()).lookUp(spec, spec.choices().firstPlacement()));
        specs.forEach(spec -> spec.choices()
                .placements()
                .forEach(placement -> inquiry(spec.account()).lookUp(spec, placement)));
        changes.stream()
                .filter(change -> change.kind() == Change.Kind.RUNNING)
                .forEach(change ->
                        inquiry(change.account()).lookAt(change.wanted().name()));
    }

    private Forecast forecast(Change change) {
        Placement first = change.spec().choices().firstPlacement();
        return switch (change.kind()) {
            case REFUSED -> Forecast.of(Plan.Action.REFUSE, first, null);
            case FAILED -> failed(requireNonNull(requireNonNull(change.after()).setback()));
            case NEW ->
                change.spec().adopt() == null
                        ? newMachine(change)
                        : placer(change.account()).adopt(change.spec());
            case UNDER_WAY -> underWay(change);
            case REFITTED -> refitted(change);
            case RUNNING -> running(change);
        };
    }

    private static Forecast failed(Trouble setback) {
        Diagnosis diagnosis = requireNonNull(setback.verdict()).diagnosis();
        String advice =
                "It has failed already, and the same spec does not start it again: change that, or `muster retry` it.";
        return Forecast.stopped(
                Plan.Action.FAIL,
                setback.failure().placement(),
                ErrorStatus.of(
                        setback.failure().error(),
                        new Diagnosis(diagnosis.category(), diagnosis.rule(), advice, diagnosis.limit(), false)));
    }

    private Forecast newMachine(Change change) {
        Placer placer = placer(change.account());
        Forecast forecast = change.inheritsNode()
                ? placer.placeOnOwnNode(change.spec(), change.spec().choices().firstPlacement())
                : placer.place(change.placeable());
        Trouble own = requireNonNull(change.after()).trouble();
        return own != null && escapesLookups(own) && forecast.action() == Plan.Action.CREATE
                ? Forecast.like(own, forecast.placement()).warned(forecast.warnings())
                : forecast;
    }

    /** No lookup shows whether a denied create or delete, or a quota that no demand names, would be met again. */
    private static boolean escapesLookups(Trouble trouble) {
        Failure failure = trouble.failure();
        return trouble.verdict() instanceof Verdict.Suspend suspend
                && switch (suspend.hold().kind()) {
                    case MACHINE -> failure.during() != Activity.PREPARE;
                    case QUOTA -> !failure.demand().containsKey(suspend.hold().subject());
                    case CREDENTIALS -> !suspend.hold().isForLogin();
                    case CAPACITY, PAUSED -> false;
                };
    }

    private Forecast underWay(Change change) {
        Attempt attempt = change.attempt().orElseThrow();
        Trouble trouble = requireNonNull(change.after()).trouble();
        return trouble != null && trouble.verdict() instanceof Verdict.Suspend
                ? Forecast.like(trouble, attempt.placement())
                : kept(change, attempt, attempt.traits() == null ? Plan.Action.CREATE : Plan.Action.ADOPT);
    }

    private Forecast refitted(Change change) {
        Attempt attempt = change.attempt().orElseThrow();
        Forecast forecast = placer(change.account()).placeOnOwnNode(change.spec(), attempt.placement());
        return forecast.action() == Plan.Action.CREATE
                ? Forecast.of(
                                Plan.Action.UPDATE,
                                attempt.placement(),
                                attempt.launch().imageId())
                        .warned(forecast.warnings())
                : forecast;
    }

    private Forecast running(Change change) {
        Attempt attempt = change.attempt().orElseThrow();
        AccountInquiry inquiry = inquiry(change.account());
        Answer.Check check = inquiry.check(change.wanted().name(), attempt).orElse(null);
        if (check != null && check.gone() != null) {
            Diagnosis diagnosis =
                    rules.diagnose(requireNonNull(change.before()).activeSpec().cloud(), check.gone());
            String advice = "An instance that is gone is not rebuilt unasked: `muster apply --replace` rebuilds it.";
            return Forecast.stopped(
                    Plan.Action.FAIL,
                    attempt.placement(),
                    ErrorStatus.of(
                            check.gone(), new Diagnosis(diagnosis.category(), diagnosis.rule(), advice, null, false)));
        }
        Forecast kept = kept(change, attempt, change.differences().isEmpty() ? Plan.Action.KEEP : Plan.Action.UPDATE);
        kept = kept.warned(
                Warnings.failedChange(requireNonNull(change.after())).stream().toList());
        return check != null
                ? kept.warned(check.warnings())
                : kept.warned(attempt.warnings()).warned(List.of(inquiry.unchecked()));
    }

    private Forecast kept(Change change, Attempt attempt, Plan.Action ifUpToDate) {
        List<String> outdated = change.outdatedKeys();
        if (outdated.isEmpty()) {
            return Forecast.of(ifUpToDate, attempt.placement(), attempt.launch().imageId())
                    .warned(change.setsGroups() ? placer(change.account()).unresolved(change.placeable()) : List.of());
        }
        String message = "The instance is kept, though the spec has another " + String.join(", ", outdated)
                + ". Only `--replace` rebuilds it.";
        return Forecast.of(
                        Plan.Action.OUTDATED,
                        attempt.placement(),
                        attempt.launch().imageId())
                .warned(List.of(new Warning(Warning.OUTDATED, message)))
                .warned(placer(change.spec().account()).unresolved(change.placeable()));
    }

    private Plan.Entry entry(Change change, Forecast forecast) {
        Instant expiresAt =
                change.after() == null ? null : change.after().latestOrder().expiresAt();
        String expiry = expiresAt != null && !expiresAt.isAfter(now) ? WishWriter.EXPIRED_ALREADY : null;
        List<FleetEntries.Difference> differences = change.differences();
        Machine before = change.before();
        return new Plan.Entry(
                change.wanted().name(),
                change.wanted().fleet(),
                change.account(),
                change.replaces() ? Plan.Action.REPLACE : forecast.action(),
                change.replaces() ? forecast.action() : null,
                before == null ? null : before.phase(),
                change.attempt().map(Attempt::instance).map(Instance::id).orElse(null),
                differences.stream().map(FleetEntries.Difference::key).toList(),
                forecast.placement().zone(),
                forecast.placement().size(),
                forecast.placement().network(),
                forecast.imageId() != null
                        ? forecast.imageId()
                        : change.spec().build().image(),
                forecast.warned(Stream.concat(Stream.ofNullable(change.wanted().caution()), Stream.ofNullable(expiry))
                                .map(text -> new Warning(Plan.SUSPICIOUS, text))
                                .toList())
                        .warnings(),
                forecast.error(),
                forecast.hold(),
                change.refusal(),
                differences,
                VolumeFates.of(change),
                expiresAt);
    }

    private List<Plan.Unlisted> unlisted(Set<String> listed) {
        return known().filter(machine -> !listed.contains(machine.name())
                        && machine.latestOrder().member() == null
                        && !machine.latestOrder().ends()
                        && situation.fleets().contains(machine.latestOrder().fleet()))
                .sorted(Comparator.comparing(Machine::name))
                .map(this::unlisted)
                .toList();
    }

    private Plan.Unlisted unlisted(Machine machine) {
        Order order = machine.latestOrder();
        boolean goes = pruned.contains(order.fleet());
        String refusal = goes && order.spec().protect()
                ? ProblemException.isProtected(machine.name()).problem().detail()
                : null;
        return new Plan.Unlisted(
                machine.name(),
                order.fleet(),
                machine.account(),
                machine.phase(),
                goes,
                refusal,
                goes ? VolumeFates.ifDestroyed(machine) : List.of());
    }

    private Stream<Machine> known() {
        return situation.journals().values().stream()
                .flatMap(journal -> Stream.ofNullable(journal.expected().machine()));
    }

    private AccountInquiry inquiry(String account) {
        return inquiries.computeIfAbsent(account, AccountInquiry::new);
    }

    private Placer placer(String account) {
        return placers.computeIfAbsent(
                account,
                any -> new Placer(
                        account, inquiry(account), holds, situation.paused().contains(account), rules));
    }
}
