package io.muster.cli.view;

import static java.util.stream.Collectors.joining;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.VolumeStatus;
import io.muster.core.event.Warning;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Machines as they are at one moment. */
public record StatusReport(List<MachineStatus> machines, Instant now) {
    private static final int MOST_SHOWN = 10;
    private static final int MOST_ADDRESSES = 3;
    private static final String NONE = "-";

    /** The columns that are there only if some machine has a value in them. */
    private static final Set<String> OPTIONAL = Set.of("POOL", "READY", "EXPIRES", "HOSTNAME", "VOLUMES");

    /** The columns that a narrow terminal loses, in this order. */
    private static final List<String> DISPENSABLE =
            List.of("HOSTNAME", "FLEET", "SIZE", "ZONE", "VOLUMES", "ACCOUNT", "POOL", "FOR", "EXPIRES", "NOTE");

    private record Column(String heading, Function<MachineStatus, String> cell) {}

    public void printTable(Printer out) {
        List<Column> columns = columns().stream()
                .filter(column -> !OPTIONAL.contains(column.heading())
                        || !machines.stream().map(column.cell()).allMatch(NONE::equals))
                .toList();
        List<String> headings = columns.stream().map(Column::heading).toList();
        Stream<List<String>> rows = machines.stream()
                .sorted(Comparator.comparing(MachineStatus::name, Phrases.NAME_ORDER))
                .map(machine -> columns.stream()
                        .map(column -> column.cell().apply(machine))
                        .toList());
        out.table(
                Stream.concat(Stream.of(headings), rows).toList(),
                "PHASE",
                DISPENSABLE.stream().filter(headings::contains).toList());
    }

    /** Why machines wait or have failed, then their warnings. Prints nothing if all is well. */
    public void printAttention(Printer out) {
        List<ErrorGroup> troubles = ErrorGroup.among(machines);
        troubles.stream().limit(MOST_SHOWN).forEach(trouble -> {
            out.blank();
            trouble.print(out, now);
        });
        printLeftOut(out, troubles.size(), "other trouble");

        Warnings warnings = new Warnings();
        machines.forEach(machine -> warnings.add(machine.name(), machine.warnings()));
        printLeftOut(out, warnings.print(out, MOST_SHOWN), "other warning");
    }

    private static void printLeftOut(Printer out, int total, String noun) {
        if (total > MOST_SHOWN) {
            out.line("And " + Phrases.count(total - MOST_SHOWN, noun)
                    + ": see `muster status NAME`, or `muster status --json` for all.");
        }
    }

    private List<Column> columns() {
        return List.of(
                new Column("NAME", MachineStatus::name),
                new Column("FLEET", MachineStatus::fleet),
                new Column("POOL", StatusReport::pool),
                new Column("ACCOUNT", MachineStatus::account),
                new Column("PHASE", machine -> machine.phase().id()),
                new Column("READY", StatusReport::readiness),
                new Column("FOR", machine -> Phrases.roughly(Duration.between(machine.since(), now))),
                new Column("EXPIRES", this::expiry),
                new Column("ZONE", machine -> cell(Stream.of(machine.zone()))),
                new Column("SIZE", machine -> cell(Stream.of(machine.size()))),
                new Column("ADDRESS", StatusReport::addresses),
                new Column("HOSTNAME", machine -> cell(Stream.of(machine.hostname()))),
                new Column("VOLUMES", machine -> cell(machine.volumes().stream().map(VolumeStatus::name))),
                new Column("NOTE", StatusReport::note));
    }

    private static String pool(MachineStatus machine) {
        return machine.claimedFrom() == null ? cell(Stream.of(machine.pool())) : machine.claimedFrom() + " (claimed)";
    }

    private static String readiness(MachineStatus machine) {
        if (machine.ready() == null || machine.phase().isEnding()) {
            return NONE;
        }
        return machine.ready() ? "yes" : "no";
    }

    private String expiry(MachineStatus machine) {
        Instant at = machine.expiresAt();
        if (at == null) {
            return NONE;
        }
        return at.isAfter(now) ? "in " + Phrases.roughly(Duration.between(now, at)) : "now";
    }

    /** An older server gives only the private and the public one. */
    private static String addresses(MachineStatus machine) {
        List<String> all = Stream.of(
                        Stream.ofNullable(machine.privateAddress()),
                        Stream.ofNullable(machine.publicAddress()),
                        machine.addresses().stream())
                .flatMap(Function.identity())
                .distinct()
                .toList();
        return all.isEmpty()
                ? NONE
                : all.stream().limit(MOST_ADDRESSES).collect(joining(","))
                        + (all.size() > MOST_ADDRESSES ? ",+" + (all.size() - MOST_ADDRESSES) : "");
    }

    private static String note(MachineStatus machine) {
        return Stream.concat(
                        Stream.ofNullable(machine.error())
                                .map(error -> error.category().id()),
                        machine.warnings().stream().map(Warning::kind))
                .collect(joining(","));
    }

    private static String cell(Stream<@Nullable String> values) {
        String text = values.filter(Objects::nonNull).collect(joining(","));
        return text.isEmpty() ? NONE : text;
    }
}
