package io.muster.request.store;

import io.muster.core.access.NamePatterns;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.pools.PoolTables;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.PostgresPoolMembers;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record PostgresPoolTables(Database database) implements PoolTables {
    @Override
    public PoolMembers members() {
        return new PostgresPoolMembers(database);
    }

    @Override
    public void setFleets(Map<String, Optional<String>> fleetByPool) {
        database.update("delete from pool_fleet where name = any (?)", Database.column(fleetByPool.keySet()));
        database.update(
                "insert into pool_fleet select * from unnest(?, ?) as given (name, fleet) where fleet is not null",
                Database.column(fleetByPool.keySet()),
                Database.column(fleetByPool.values(), fleet -> fleet.orElse(null)));
    }

    @Override
    public List<String> poolsIn(Collection<String> fleets) {
        return database.query(
                row -> row.getString(1),
                "select name from pool_fleet where fleet = any (?) order by name",
                Database.column(fleets));
    }

    @Override
    public List<String> poolsLike(NamePatterns fleets) {
        return database.query(
                row -> row.getString(1),
                "select name from pool_fleet where fleet like any (?) order by name",
                Database.column(fleets.forLike()));
    }

    @Override
    public void addLooks(Collection<String> pools, Instant at) {
        database.update(
                "insert into pool_look (name, at) select unnest(?), (?::timestamptz[])[1]",
                Database.column(pools),
                Database.times(List.of(at), time -> time));
    }

    @Override
    public void clearLooks(String pool) {
        database.update("delete from pool_look where name = ?", pool);
    }

    @Override
    public Optional<Instant> firstLook() {
        return database
                .query(row -> row.getTimestamp(1).toInstant(), "select at from pool_look order by at limit 1")
                .stream()
                .findFirst();
    }

    @Override
    public List<String> dueBy(Instant time, int limit) {
        return database.query(
                row -> row.getString(1),
                "select name from pool_look where at <= ?::timestamptz group by name order by min(id) limit ?",
                time.toString(),
                limit);
    }
}
