package io.muster.simulation.memory;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.PoolStatus;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.status.HistoryLine;
import io.muster.engine.status.LatestStatus;
import io.muster.engine.status.PoolListing;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Of status-service's tables, only which versions the machines have, and the pools' statuses. */
public final class MemoryStatusTables implements PoolListing {
    private final PoolMembers members;
    private final MemoryDatabase.Table<String, PoolStatus> pools;
    private final MemoryDatabase.Table<String, List<Long>> histories;
    private final MemoryDatabase.Table<String, Long> listing;

    public MemoryStatusTables(MemoryDatabase database) {
        histories = database.table();
        listing = database.table();
        members = new MemoryPoolMembers(database.table());
        pools = database.table();
    }

    @Override
    public PoolMembers members() {
        return members;
    }

    @Override
    public Optional<PoolStatus> find(String name) {
        return Optional.ofNullable(pools.get(name));
    }

    @Override
    public void save(PoolStatus status, Instant at) {
        pools.put(status.name(), status);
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
