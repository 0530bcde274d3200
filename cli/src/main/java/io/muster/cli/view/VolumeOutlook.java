package io.muster.cli.view;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.muster.core.api.Plan;
import io.muster.core.api.PoolPlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What would become of data volumes. Those that would be deleted come first, and are never left out. */
public record VolumeOutlook(List<Row> rows) {
    public static final String DELETED = "DELETED";
    public static final String KEPT = "kept";
    public static final String HANDED_BACK = "stays with the instance";

    /** For more volumes than this, those that are alike share a row. */
    private static final int MOST_ROWS = 50;

    /** {@code machine} may stand for some members of a pool, and {@code copies} is then their number. */
    public record Row(
            String machine,
            @Nullable String volume,
            @Nullable Integer sizeGb,
            String fate,
            int copies) {
        public Row(String machine, @Nullable String volume, @Nullable Integer sizeGb, String fate) {
            this(machine, volume, sizeGb, fate, 1);
        }

        private List<String> cells() {
            return List.of(fate, requireNonNullElse(volume, "(unnamed)"), sizeGb == null ? "-" : sizeGb + " GB");
        }

        private boolean isDeleted() {
            return fate.equals(DELETED);
        }
    }

    public static VolumeOutlook of(Plan plan) {
        return new VolumeOutlook(Stream.of(
                        plan.machines().stream().flatMap(machine -> rows(machine.name(), machine.volumes(), 1)),
                        plan.unlisted().stream().flatMap(machine -> rows(machine.name(), machine.volumes(), 1)),
                        plan.pools().stream().flatMap(VolumeOutlook::rows))
                .flatMap(Function.identity())
                .toList());
    }

    /** Prints nothing if there are none. */
    public void print(Printer out) {
        if (rows.isEmpty()) {
            return;
        }
        List<List<String>> table = new ArrayList<>();
        table.add(List.of("FATE", "VOLUME", "SIZE", "OF"));
        int leftOut = 0;
        for (List<Row> alike : groups()) {
            if (table.size() <= MOST_ROWS || alike.get(0).isDeleted()) {
                String machines = Phrases.names(alike.stream().map(Row::machine).distinct());
                table.add(Stream.concat(alike.get(0).cells().stream(), Stream.of(machines))
                        .toList());
            } else {
                leftOut += alike.stream().mapToInt(Row::copies).sum();
            }
        }
        out.blank();
        out.table(table, "FATE", List.of());
        if (leftOut > 0) {
            out.line("And " + Phrases.count(leftOut, "other volume") + ", of which none is deleted.");
        }
        long deleted =
                rows.stream().filter(Row::isDeleted).mapToLong(Row::copies).sum();
        if (deleted > 0) {
            out.line(Color.BAD, "The data on " + Phrases.count(deleted, "volume") + " would be lost.");
        }
    }

    private Collection<List<Row>> groups() {
        Stream<Row> sorted = rows.stream()
                .sorted(Comparator.comparing((Row row) -> !row.isDeleted())
                        .thenComparing(Row::machine, Phrases.NAME_ORDER));
        return rows.size() <= MOST_ROWS
                ? sorted.map(List::of).toList()
                : sorted.collect(groupingBy(Row::cells, LinkedHashMap::new, toList()))
                        .values();
    }

    private static Stream<Row> rows(PoolPlan pool) {
        int members = pool.removes() + pool.replaces();
        return rows(Phrases.count(members, "member") + " of pool " + pool.name(), pool.volumes(), members);
    }

    private static Stream<Row> rows(String machine, List<Plan.VolumeFate> volumes, int copies) {
        return volumes.stream()
                .map(volume -> new Row(
                        machine,
                        volume.name(),
                        volume.sizeGb(),
                        volume.fate() == Plan.Fate.DELETED
                                ? DELETED
                                : volume.fate().id(),
                        copies));
    }
}
