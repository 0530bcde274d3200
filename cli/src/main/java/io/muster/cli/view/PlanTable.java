package io.muster.cli.view;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.muster.core.api.Plan;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** A plan's row for each machine of the file, and for each that it prunes. */
record PlanTable(Plan plan) {
    /** For more machines than this, those that fare alike share a row. */
    private static final int MOST_ROWS = 50;

    private static final List<String> HEADINGS = List.of("NAME", "FLEET", "ACTION", "ACCOUNT", "ZONE", "SIZE", "NOTE");

    private record Row(String name, List<String> cells) {}

    boolean hasRows() {
        return !plan.machines().isEmpty() || plan.unlisted().stream().anyMatch(Plan.Unlisted::pruned);
    }

    void print(Printer out) {
        List<Row> listed = plan.machines().stream()
                .map(machine -> new Row(machine.name(), cells(machine)))
                .toList();
        List<Row> pruned = plan.unlisted().stream()
                .filter(Plan.Unlisted::pruned)
                .map(machine -> new Row(machine.name(), cells(machine)))
                .toList();
        if (!hasRows()) {
            return;
        }
        // Each has its own limit, so that a long file cannot push what it destroys out of sight.
        List<List<List<String>>> parts = List.of(folded(listed), folded(pruned));
        out.table(
                Stream.concat(
                                Stream.of(HEADINGS),
                                parts.stream().flatMap(rows -> rows.stream().limit(MOST_ROWS)))
                        .toList(),
                "ACTION",
                List.of("SIZE", "ZONE", "FLEET", "ACCOUNT"));
        parts.forEach(rows -> PlanReport.printLeftOut(out, rows.size(), MOST_ROWS, "other row"));
    }

    static String firstAndCount(String first, int count) {
        return first + (count == 1 ? "" : " and " + (count - 1) + " more");
    }

    private static List<List<String>> folded(List<Row> rows) {
        return rows.stream()
                .collect(groupingBy(
                        row -> rows.size() > MOST_ROWS ? row.cells() : List.of(row.name()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(alike -> Stream.concat(
                                Stream.of(firstAndCount(alike.get(0).name(), alike.size())),
                                alike.get(0).cells().stream())
                        .toList())
                .toList();
    }

    private static List<String> cells(Plan.Unlisted machine) {
        return List.of(
                machine.fleet(),
                machine.refusal() == null ? "prune" : Plan.Action.REFUSE.id(),
                machine.account(),
                "-",
                "-",
                "not in the file; now " + machine.phase().id());
    }

    private static List<String> cells(Plan.Entry machine) {
        Stream<String> note = Stream.of(
                machine.changes().isEmpty() ? "" : "changes " + String.join(", ", machine.changes()),
                machine.successor() == null || machine.successor() == Plan.Action.CREATE
                        ? ""
                        : "then " + machine.successor().id(),
                machine.phase() == Phase.STOPPED || (machine.action() == Plan.Action.CREATE && machine.phase() != null)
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
}
