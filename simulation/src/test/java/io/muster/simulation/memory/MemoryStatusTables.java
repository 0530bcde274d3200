package io.muster.simulation.memory;

import static java.util.Objects.requireNonNullElse;

import io.muster.engine.status.HistoryLine;
import io.muster.engine.status.LatestStatus;
import java.util.List;
import java.util.stream.Stream;

/** Of status-service's tables, only which versions they have. */
public final class MemoryStatusTables {
    private final MemoryDatabase.Table<String, List<Long>> histories;
    private final MemoryDatabase.Table<String, Long> listing;

    public MemoryStatusTables(MemoryDatabase database) {
        histories = database.table();
        listing = database.table();
    }

    public void addHistory(List<HistoryLine> lines) {
        lines.forEach(line -> histories.put(
                line.name(),
                Stream.concat(
                                history(line.name()).stream(),
                                Stream.of(line.entry().version()))
                        .toList()));
    }

    public void list(List<LatestStatus> statuses) {
        statuses.forEach(
                latest -> listing.put(latest.status().name(), latest.status().version()));
    }

    public List<Long> history(String name) {
        return requireNonNullElse(histories.get(name), List.of());
    }

    public Long listedVersion(String name) {
        return listing.get(name);
    }
}
