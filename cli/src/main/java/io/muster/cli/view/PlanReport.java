package io.muster.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.Plan;
import io.muster.core.event.Warning;
import java.util.ArrayList;
import java.util.Collection;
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
    /** For more machines than this, those that fare alike share a row. */
    private static final int MOST_ROWS = 50;

    private static final int MOST_REASONS = 20;
    private static final List<String> HEADINGS = List.of("NAME", "FLEET", "ACTION", "ACCOUNT", "ZONE", "SIZE", "NOTE");

    /** What makes two obstacles one. Their messages may differ, as for two nodes in two states. */
    private record Obstacle(
            Plan.Action outcome,
            boolean replaces,
            String account,
            String category,
            String advice,
            @Nullable String hold) {}

    public void print(Printer out) {
        if (!plan.machines().isEmpty()) {
            printTable(out);
        }
        printReasons(out, plan.machines());
        if (!plan.unlisted().isEmpty()) {
            out.blank();
            out.line("Not in the file, and left alone: "
                    + Phrases.names(plan.unlisted().stream().map(Plan.Unlisted::name))
                    + ". `muster destroy` removes machines.");
        }
        out.blank();
        out.line(Color.STRONG, summary());
    }

    /** Why these machines would not simply come up, or stay as they are. */
    public void printReasons(Printer out, List<Plan.Entry> machines) {
        List<String> refusals = machines.stream()
                .flatMap(machine -> Stream.ofNullable(machine.refusal()))
                .toList();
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
        printShortfalls(out);
        Warnings warnings = new Warnings();
        machines.forEach(machine -> warnings.add(machine.name(), machine.warnings()));
        printLeftOut(out, warnings.print(out, MOST_REASONS), MOST_REASONS, "other warning");
    }

    private void printTable(Printer out) {
        boolean folds = plan.machines().size() > MOST_ROWS;
        Collection<List<Plan.Entry>> groups = grouped(
                        plan.machines().stream(), machine -> folds ? cells(machine) : List.of(machine.name()))
                .values();
        Stream<List<String>> rows = groups.stream()
                .limit(MOST_ROWS)
                .map(alike -> Stream.concat(Stream.of(firstAndCount(alike)), cells(alike.get(0)).stream())
                        .toList());
        out.table(
                Stream.concat(Stream.of(HEADINGS), rows).toList(),
                "ACTION",
                List.of("SIZE", "ZONE", "FLEET", "ACCOUNT"));
        printLeftOut(out, groups.size(), MOST_ROWS, "other row");
    }

    private static String firstAndCount(List<Plan.Entry> alike) {
        return alike.get(0).name() + (alike.size() == 1 ? "" : " and " + (alike.size() - 1) + " more");
    }

    private static List<String> cells(Plan.Entry machine) {
        Stream<String> note = Stream.of(
                machine.changes().isEmpty() ? "" : "changes " + String.join(", ", machine.changes()),
                machine.successor() == null || machine.successor() == Plan.Action.CREATE
                        ? ""
                        : "then " + machine.successor().id(),
                machine.action() == Plan.Action.CREATE && machine.phase() != null
                        ? "now " + machine.phase().id()
                        : "",
                machine.error() == null ? "" : machine.error().category().id(),
                machine.warnings().stream()
                        .map(Warning::kind)
                        .filter(kind -> !kind.equals(machine.action().id()))
                        .distinct()
                        .collect(joining(", ")));
        return List.of(
                machine.fleet(),
                machine.action().id(),
                machine.account(),
                requireNonNullElse(machine.zone(), "-"),
                requireNonNullElse(machine.size(), "-"),
                note.filter(part -> !part.isEmpty()).collect(joining("; ")));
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
                        + Phrases.names(machines.stream().map(Plan.Entry::name)) + " would " + outcome + " ("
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
                                : firstAndCount(each.getValue()),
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
        String tally = counts.entrySet().stream()
                .map(count -> count.getValue() + " "
                        + switch (count.getKey()) {
                            case CREATE, ADOPT, REPLACE, UPDATE, KEEP, WAIT, SKIP, FAIL ->
                                "to " + count.getKey().id();
                            case OUTDATED -> "outdated";
                            case REFUSE -> "refused";
                        })
                .collect(joining(", "));
        return "Plan: " + (tally.isEmpty() ? "no machines" : tally) + ". "
                + (plan.applicable() ? "Nothing was changed." : "`muster apply` would refuse the whole file.");
    }

    private static void printLeftOut(Printer out, int total, int shown, String noun) {
        if (total > shown) {
            out.line("And " + Phrases.count(total - shown, noun) + ": see `muster plan --json`.");
        }
    }

    private static <K> Map<K, List<Plan.Entry>> grouped(Stream<Plan.Entry> machines, Function<Plan.Entry, K> key) {
        return machines.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
