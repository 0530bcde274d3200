package io.muster.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolPlan;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan in words, whose length does not grow with the fleet. */
public record PlanReport(Plan plan) {
    private static final int MOST_REASONS = 20;

    /** What makes two obstacles one. Their messages may differ, as for two nodes in two states. */
    private record Obstacle(
            Plan.Action outcome,
            boolean replaces,
            String account,
            String category,
            String advice,
            @Nullable String hold) {}

    public void print(Printer out) {
        PlanTable machines = new PlanTable(plan);
        machines.print(out);
        if (machines.hasRows() && pools().hasRows()) {
            out.blank();
        }
        pools().printTable(out);
        printDifferences(out);
        pools().printDifferences(out);
        VolumeOutlook.of(plan).print(out);
        printExpiry(out);
        printReasons(out, plan.machines());
        List<String> leftAlone = plan.unlisted().stream()
                .filter(machine -> !machine.pruned())
                .map(Plan.Unlisted::name)
                .toList();
        if (!leftAlone.isEmpty()) {
            out.blank();
            out.line("Not in the file, and left alone: " + Phrases.names(leftAlone.stream())
                    + ". `muster destroy` removes machines.");
        }
        List<String> poolsLeftAlone = poolNames(PoolPlan.Action.UNLISTED);
        if (!poolsLeftAlone.isEmpty()) {
            out.blank();
            out.line(leftAlone(poolsLeftAlone));
        }
        out.blank();
        out.line(Color.STRONG, summary());
    }

    /** Why {@code apply} would refuse the file, for these machines, the unlisted ones and the pools. */
    public List<String> refusals(List<Plan.Entry> machines) {
        return Stream.of(
                        machines.stream().flatMap(machine -> Stream.ofNullable(machine.refusal())),
                        plan.unlisted().stream().flatMap(machine -> Stream.ofNullable(machine.refusal())),
                        plan.pools().stream().flatMap(pool -> Stream.ofNullable(pool.refusal())))
                .flatMap(Function.identity())
                .toList();
    }

    public List<String> poolNames(PoolPlan.Action action) {
        return plan.pools().stream()
                .filter(pool -> pool.action() == action)
                .map(PoolPlan::name)
                .toList();
    }

    /** The rows of the pools that would be pruned. */
    public void printPrunedPools(Printer out) {
        new PoolPlanReport(plan.pools().stream()
                        .filter(pool -> pool.action() == PoolPlan.Action.DESTROY)
                        .toList())
                .printTable(out);
    }

    public static String leftAlone(List<String> pools) {
        return "Pools that are not in the file, and left alone: " + Phrases.names(pools.stream())
                + ". `muster destroy --pool` removes one.";
    }

    /** Why these machines, or the pools, would not simply come up, or stay as they are. */
    public void printReasons(Printer out, List<Plan.Entry> machines) {
        List<String> refusals = refusals(machines);
        if (!refusals.isEmpty()) {
            out.blank();
            refusals.stream().limit(MOST_REASONS).forEachOrdered(refusal -> out.line(Color.BAD, "refused: " + refusal));
            printLeftOut(out, refusals.size(), MOST_REASONS, "other refusal");
        }
        Map<Obstacle, List<Plan.Entry>> obstacles =
                grouped(machines.stream().filter(machine -> machine.error() != null), PlanReport::obstacle);
        obstacles.entrySet().stream()
                .limit(MOST_REASONS)
                .forEachOrdered(each -> print(out, each.getKey(), each.getValue()));
        printLeftOut(out, obstacles.size(), MOST_REASONS, "other obstacle");
        pools().printReasons(out);
        printShortfalls(out);
        Warnings warnings = new Warnings();
        machines.forEach(machine -> warnings.add(machine.name(), machine.warnings()));
        plan.pools().forEach(pool -> warnings.add("pool " + pool.name(), pool.warnings()));
        printLeftOut(out, warnings.print(out, MOST_REASONS), MOST_REASONS, "other warning");
    }

    private PoolPlanReport pools() {
        return new PoolPlanReport(plan.pools());
    }

    private void printDifferences(Printer out) {
        Map<List<List<String>>, List<Plan.Entry>> alike = grouped(
                plan.machines().stream()
                        .filter(machine -> !machine.differences().isEmpty()),
                machine -> Differences.rows(machine.differences()));
        alike.entrySet().stream().limit(MOST_REASONS).forEachOrdered(each -> {
            out.blank();
            out.line(Color.BUSY, "The spec of " + names(each.getValue()) + " would change");
            out.indented().table(each.getKey());
        });
        printLeftOut(out, alike.size(), MOST_REASONS, "other change");
    }

    private void printExpiry(Printer out) {
        Map<Instant, List<Plan.Entry>> byTime = grouped(
                plan.machines().stream()
                        .filter(machine -> machine.expiresAt() != null)
                        .sorted(Comparator.comparing(machine -> requireNonNull(machine.expiresAt()))),
                machine -> requireNonNull(machine.expiresAt()).truncatedTo(ChronoUnit.SECONDS));
        if (!byTime.isEmpty()) {
            out.blank();
        }
        byTime.entrySet().stream()
                .limit(MOST_REASONS)
                .forEachOrdered(each -> out.line(names(each.getValue()) + " would expire at " + each.getKey() + "."));
        printLeftOut(out, byTime.size(), MOST_REASONS, "later time");
    }

    private static String names(List<Plan.Entry> machines) {
        return Phrases.names(machines.stream().map(Plan.Entry::name));
    }

    private static Obstacle obstacle(Plan.Entry machine) {
        ErrorStatus error = requireNonNull(machine.error());
        return new Obstacle(
                machine.outcome(),
                machine.successor() != null,
                machine.account(),
                error.category().id(),
                error.advice(),
                machine.hold());
    }

    private static void print(Printer out, Obstacle obstacle, List<Plan.Entry> machines) {
        String outcome = obstacle.outcome() == Plan.Action.SKIP
                ? "be skipped"
                : obstacle.outcome().id();
        out.blank();
        out.line(
                Color.of(obstacle.outcome().id()),
                (obstacle.replaces() ? "The new " : "")
                        + names(machines) + " would " + outcome + " ("
                        + obstacle.category() + ") in account " + obstacle.account());
        Map<String, List<Plan.Entry>> byWords =
                grouped(machines.stream(), machine -> ErrorGroup.cloudsWords(requireNonNull(machine.error())));
        List<List<String>> rows = new ArrayList<>();
        byWords.entrySet().stream()
                .limit(MOST_REASONS)
                .forEachOrdered(each -> rows.add(List.of(
                        byWords.size() == 1
                                ? ErrorGroup.source(
                                        requireNonNull(machines.get(0).error()))
                                : PlanTable.firstAndCount(
                                        each.getValue().get(0).name(),
                                        each.getValue().size()),
                        each.getKey())));
        if (byWords.size() > MOST_REASONS) {
            rows.add(List.of("Others", "see `muster plan --json`"));
        }
        if (obstacle.hold() != null) {
            rows.add(List.of("Hold", obstacle.hold()));
        }
        rows.add(List.of("Advice", obstacle.advice()));
        out.indented().table(rows);
    }

    private void printShortfalls(Printer out) {
        if (!plan.shortfalls().isEmpty()) {
            out.blank();
        }
        plan.shortfalls()
                .forEach(each -> out.line(
                        Color.HELD,
                        "Over quota in account " + each.account() + ": " + each.resource() + " has room for "
                                + each.free() + ", and the new machines need " + each.needed() + "."));
    }

    private String summary() {
        Map<Plan.Action, Integer> counts = new EnumMap<>(Plan.Action.class);
        plan.machines().forEach(machine -> counts.merge(machine.action(), 1, Integer::sum));
        plan.unlisted().stream()
                .filter(machine -> machine.refusal() != null)
                .forEach(machine -> counts.merge(Plan.Action.REFUSE, 1, Integer::sum));
        long pruned = plan.unlisted().stream()
                .filter(machine -> machine.pruned() && machine.refusal() == null)
                .count();
        Stream<String> actions = counts.entrySet().stream()
                .map(count -> count.getValue() + " "
                        + switch (count.getKey()) {
                            case CREATE, ADOPT, REPLACE, UPDATE, KEEP, WAIT, SKIP, FAIL ->
                                "to " + count.getKey().id();
                            case OUTDATED -> "outdated";
                            case REFUSE -> "refused";
                        });
        String tally = Stream.of(actions, Stream.ofNullable(pruned == 0 ? null : pruned + " to prune"), pools().tally())
                .flatMap(Function.identity())
                .collect(joining(", "));
        return "Plan: " + (tally.isEmpty() ? "no machines" : tally) + ". "
                + (plan.applicable() ? "Nothing was changed." : "`muster apply` would refuse the whole file.");
    }

    static void printLeftOut(Printer out, int total, int shown, String noun) {
        if (total > shown) {
            out.line("And " + Phrases.count(total - shown, noun) + ": see `muster plan --json`.");
        }
    }

    private static <K> Map<K, List<Plan.Entry>> grouped(Stream<Plan.Entry> machines, Function<Plan.Entry, K> key) {
        return machines.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
