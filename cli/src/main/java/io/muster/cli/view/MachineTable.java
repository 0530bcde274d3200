package io.muster.cli.view;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pools and machines on one screen: a headline, as many rows as fit, and why any of them waits. */
public record MachineTable(
        String headline, @Nullable String notice, List<PoolStatus> pools, List<MachineStatus> machines, Instant now)
        implements Screen.Frame {
    /** The headings, a row, and the line that counts the rest. */
    private static final int SMALLEST_TABLE = 3;

    /** What is left out first is what needs a person least. */
    private static final Comparator<MachineStatus> URGENCY = Comparator.<MachineStatus, Boolean>comparing(
                    machine -> machine.error() == null)
            .thenComparing(machine -> machine.phase().isAtRest())
            .thenComparing(machine -> machine.warnings().isEmpty())
            .thenComparing(machine -> !Boolean.FALSE.equals(machine.ready()))
            .thenComparing(MachineStatus::name, Phrases.NAME_ORDER);

    @Override
    public List<String> lines(Screen screen) {
        List<String> lines = new ArrayList<>(screen.render(out -> {
            out.line(Color.STRONG, headline);
            if (notice != null) {
                out.line(Color.BAD, notice);
            }
        }));
        Section<PoolStatus> ofPools = new Section<>(
                pools,
                PoolReport.URGENCY,
                (some, out) -> new PoolReport(some).printTable(out),
                new PoolReport(pools)::printAttention,
                "pools");
        Section<MachineStatus> ofMachines = new Section<>(
                machines,
                URGENCY,
                (some, out) -> new StatusReport(some, now).printTable(out),
                new StatusReport(machines, now)::printAttention,
                "status");
        lines.addAll(ofPools.lines(screen, (screen.rows() - lines.size()) / (machines.isEmpty() ? 1 : 2)));
        if (!pools.isEmpty() && !machines.isEmpty()) {
            lines.add("");
        }
        lines.addAll(ofMachines.lines(screen, screen.rows() - lines.size()));
        return lines;
    }

    /** A table and the reasons below it, which share the room. {@code command} shows them in full. */
    private record Section<T>(
            List<T> items,
            Comparator<T> urgency,
            BiConsumer<List<T>, Printer> table,
            Consumer<Printer> attention,
            String command) {
        List<String> lines(Screen screen, int room) {
            if (items.isEmpty()) {
                return List.of();
            }
            int leastTable = Math.min(items.size() + 1, Math.max(SMALLEST_TABLE, room / 3));
            List<String> reasons = reasons(screen, room - leastTable);
            return Stream.concat(rows(screen, room - reasons.size()).stream(), reasons.stream())
                    .toList();
        }

        private List<String> reasons(Screen screen, int room) {
            List<String> all = screen.render(attention);
            if (all.size() <= room) {
                return all;
            }
            return room < SMALLEST_TABLE
                    ? List.of()
                    : Stream.concat(
                                    all.stream().limit(room - 1L),
                                    Stream.of("… `muster " + command + "` has the rest."))
                            .toList();
        }

        private List<String> rows(Screen screen, int room) {
            int fitting = items.size() < room ? items.size() : Math.max(0, room - 2);
            List<T> shown = items.stream().sorted(urgency).limit(fitting).toList();
            return screen.render(out -> {
                table.accept(shown, out);
                if (fitting < items.size()) {
                    out.line("and " + (items.size() - fitting) + " more");
                }
            });
        }
    }
}
