package io.muster.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolPlan;
import io.muster.core.event.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The pools' part of a plan, in words. */
record PoolPlanReport(List<PoolPlan> pools) {
    private static final int MOST_ROWS = 50;
    private static final int MOST_REASONS = 20;
    private static final List<String> HEADINGS = List.of("POOL", "FLEET", "ACTION", "COUNT", "NOTE");

    /** Whether {@link #printTable} prints anything. */
    boolean hasRows() {
        return shown().findAny().isPresent();
    }

    /** A long file cannot push what it changes or destroys out of sight: only rows of pools that are kept are left out. */
    void printTable(Printer out) {
        List<PoolPlan> all = shown().toList();
        List<List<String>> rows = all.stream()
                .filter(pool -> all.size() <= MOST_ROWS || pool.action() != PoolPlan.Action.KEEP)
                .map(pool -> List.of(pool.name(), pool.fleet(), action(pool), count(pool), note(pool)))
                .toList();
        if (!rows.isEmpty()) {
            out.table(Stream.concat(Stream.of(HEADINGS), rows.stream()).toList(), "ACTION", List.of("FLEET"));
        }
        PlanReport.printLeftOut(out, all.size(), rows.size(), "unchanged pool");
    }

    void printDifferences(Printer out) {
        printEach(out, pool -> !pool.differences().isEmpty(), "other change", pool -> {
            out.line(Color.BUSY, "The spec of pool " + pool.name() + " would change");
            out.indented().table(Differences.rows(pool.differences()));
        });
    }

    /** Whether each roll has room for its surge, and why new members would not simply come up. */
    void printReasons(Printer out) {
        printEach(
                out,
                pool -> pool.action() == PoolPlan.Action.ROLL,
                "other roll",
                pool -> out.line(
                        Boolean.FALSE.equals(pool.surgeFits()) ? Color.HELD : Color.NONE,
                        "Pool " + pool.name() + " would replace " + Phrases.count(pool.replaces(), "member")
                                + surge(pool)));
        printEach(out, pool -> pool.error() != null, "other obstacle", pool -> printObstacle(out, pool));
    }

    /** Such as "1 pool to roll". */
    Stream<String> tally() {
        return shown().collect(groupingBy(PoolPlan::action, TreeMap::new, toList())).values().stream()
                .map(alike -> Phrases.count(alike.size(), "pool")
                        + (alike.get(0).action() == PoolPlan.Action.REFUSE
                                ? " refused"
                                : " to " + action(alike.get(0))));
    }

    private Stream<PoolPlan> shown() {
        return pools.stream().filter(pool -> pool.action() != PoolPlan.Action.UNLISTED);
    }

    private void printEach(Printer out, Predicate<PoolPlan> which, String noun, Consumer<PoolPlan> print) {
        List<PoolPlan> some = pools.stream().filter(which).toList();
        some.stream().limit(MOST_REASONS).forEachOrdered(pool -> {
            out.blank();
            print.accept(pool);
        });
        PlanReport.printLeftOut(out, some.size(), MOST_REASONS, noun);
    }

    private static void printObstacle(Printer out, PoolPlan pool) {
        ErrorStatus error = requireNonNull(pool.error());
        String outcome = requireNonNullElse(pool.outcome(), Plan.Action.WAIT).id();
        out.line(
                Color.of(outcome),
                "New members of pool " + pool.name() + " would " + outcome + " ("
                        + error.category().id() + ")");
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(ErrorGroup.source(error), ErrorGroup.cloudsWords(error)));
        Optional.ofNullable(pool.hold()).ifPresent(hold -> rows.add(List.of("Hold", hold)));
        rows.add(List.of("Advice", error.advice()));
        out.indented().table(rows);
    }

    private static String surge(PoolPlan pool) {
        if (pool.surge() == 0) {
            return ", with no surge: each is deleted before its successor is made.";
        }
        String surge = ", with a surge of " + pool.surge();
        if (pool.surgeFits() == null) {
            return surge + ". Whether that fits the quota is not known.";
        }
        return surge + (pool.surgeFits() ? ", which fits the quota." : ", which does not fit the quota.");
    }

    /** A pool is destroyed only by a prune, which is the word that its machines' rows have. */
    private static String action(PoolPlan pool) {
        return pool.action() == PoolPlan.Action.DESTROY
                ? "prune"
                : pool.action().id();
    }

    private static String count(PoolPlan pool) {
        Integer before = pool.countBefore();
        if (before == null) {
            return pool.action() == PoolPlan.Action.REFUSE ? "-" : String.valueOf(pool.count());
        }
        return before == pool.count() ? before.toString() : before + " -> " + pool.count();
    }

    private static String note(PoolPlan pool) {
        return Phrases.joined(
                "; ",
                pool.action() == PoolPlan.Action.DESTROY ? "not in the file" : "",
                pool.takesIn().isEmpty() ? "" : "takes in " + Phrases.names(pool.takesIn().stream()),
                some("adds", pool.adds())
                        + (pool.accounts().isEmpty() ? "" : " (" + Phrases.byAccount(pool.accounts()) + ")"),
                some("removes", pool.removes()),
                some("replaces", pool.replaces()),
                some("updates", pool.updates()),
                pool.error() == null ? "" : pool.error().category().id(),
                pool.warnings().stream().map(Warning::kind).distinct().collect(joining(", ")));
    }

    private static String some(String verb, int members) {
        return members == 0 ? "" : verb + " " + members;
    }
}
