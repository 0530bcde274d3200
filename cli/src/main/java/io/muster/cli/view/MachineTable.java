package io.muster.cli.view;

import io.muster.core.api.MachineStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Machines on one screen: a headline, as many rows as fit, and why any of them waits. */
public record MachineTable(String headline, @Nullable String notice, List<MachineStatus> machines, Instant now)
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
        int room = screen.rows() - lines.size();
        int leastTable = Math.min(machines.size() + 1, Math.max(SMALLEST_TABLE, room / 3));
        List<String> attention = attention(screen, room - leastTable);
        lines.addAll(table(screen, room - attention.size()));
        lines.addAll(attention);
        return lines;
    }

    private List<String> attention(Screen screen, int room) {
        List<String> all = screen.render(new StatusReport(machines, now)::printAttention);
        if (all.size() <= room) {
            return all;
        }
        return room < SMALLEST_TABLE
                ? List.of()
                : Stream.concat(all.stream().limit(room - 1L), Stream.of("… `muster status` has the rest."))
                        .toList();
    }

    private List<String> table(Screen screen, int room) {
        if (machines.isEmpty()) {
            return List.of();
        }
        int fitting = machines.size() < room ? machines.size() : Math.max(0, room - 2);
        List<MachineStatus> shown =
                machines.stream().sorted(URGENCY).limit(fitting).toList();
        return screen.render(out -> {
            new StatusReport(shown, now).printTable(out);
            if (fitting < machines.size()) {
                out.line("and " + (machines.size() - fitting) + " more");
            }
        });
    }
}
