package io.muster.simulation.memory;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.HistoryEntry;
import io.muster.core.api.PoolStatus;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.status.HistoryLine;
import io.muster.engine.status.LatestStatus;
import io.muster.engine.status.PoolListing;
import io.muster.engine.status.StatusTables;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Of status-service's tables, only which versions the machines have, and the pools' statuses. */
public final class MemoryStatusTables implements StatusTables, PoolListing {
    private final PoolMembers members;
    private final MemoryDatabase.Table<String, PoolStatus> pools;
    private final MemoryDatabase.Table<String, List<HistoryEntry>> histories;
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

    @Override
    public void remove(String pool) {
        pools.put(pool, null);
    }

    @Override
    public void addHistory(List<HistoryLine> lines) {
        lines.forEach(line -> histories.put(
                line.name(),
                Stream.concat(entries(line.name()).stream(), Stream.of(line.entry()))
                        .toList()));
    }

    @Override
    public void remove(List<String> names) {
        names.forEach(name -> {
            histories.put(name, null);
            listing.put(name, null);
        });
    }

    @Override
    public int removeHistoryBefore(Instant time, int limit) {
        histories
                .keysWhere(any -> true)
                .forEach(name -> histories.put(
                        name,
                        entries(name).stream()
                                .filter(entry -> !entry.at().isBefore(time))
                                .toList()));
        return 0;
    }

    @Override
    public void list(List<LatestStatus> statuses) {
        statuses.forEach(
                latest -> listing.put(latest.status().name(), latest.status().version()));
    }

    public List<Long> history(String name) {
        return entries(name).stream().map(HistoryEntry::version).toList();
    }

    public Long listedVersion(String name) {
        return listing.get(name);
    }

    private List<HistoryEntry> entries(String name) {
        return requireNonNullElse(histories.get(name), List.of());
    }
}
