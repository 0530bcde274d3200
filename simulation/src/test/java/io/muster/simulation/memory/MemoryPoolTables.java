package io.muster.simulation.memory;

import io.muster.core.access.NamePatterns;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.pools.PoolTables;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class MemoryPoolTables implements PoolTables {
    private record Look(String pool, Instant at) {}

    private final MemoryDatabase database;
    private final PoolMembers members;
    private final MemoryDatabase.Table<String, String> fleets;
    private final MemoryDatabase.Table<Long, Look> looks;

    MemoryPoolTables(MemoryDatabase database) {
        this.database = database;
        members = new MemoryPoolMembers(database.table());
        fleets = database.table();
        looks = database.table();
    }

    @Override
    public PoolMembers members() {
        return members;
    }

    @Override
    public void setFleets(Map<String, Optional<String>> fleetByPool) {
        fleetByPool.forEach((pool, fleet) -> fleets.put(pool, fleet.orElse(null)));
    }

    @Override
    public List<String> poolsIn(Collection<String> wanted) {
        return fleets.keysWhere(wanted::contains);
    }

    @Override
    public void addLooks(Collection<String> pools, Instant at) {
        pools.forEach(pool -> looks.put(database.nextId(), new Look(pool, at)));
    }

    @Override
    public void clearLooks(String pool) {
        looks.keysWhere(look -> look.pool().equals(pool)).forEach(id -> looks.put(id, null));
    }

    @Override
    public Optional<Instant> firstLook() {
        return looks.rows().values().stream().map(Look::at).min(Comparator.naturalOrder());
    }

    @Override
    public List<String> dueBy(Instant time, int limit) {
        return looks.rows().values().stream()
                .filter(look -> !look.at().isAfter(time))
                .map(Look::pool)
                .distinct()
                .limit(limit)
                .toList();
    }

    @Override
    public List<String> poolsLike(NamePatterns wanted) {
        return fleets.keysWhere(wanted::contains);
    }
}
