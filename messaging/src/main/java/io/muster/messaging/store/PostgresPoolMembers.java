package io.muster.messaging.store;

import io.muster.engine.pools.PoolMembers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The table {@code pool_member}, which request-service and status-service each have. */
public record PostgresPoolMembers(Database database) implements PoolMembers {
    @Override
    public void set(Map<String, Optional<Row>> rowByName) {
        Map<String, Row> kept = new TreeMap<>();
        rowByName.forEach((name, row) -> row.ifPresent(present -> kept.put(name, present)));
        database.update("delete from pool_member where name = any (?)", Database.column(rowByName.keySet()));
        if (!kept.isEmpty()) {
            database.update(
                    "insert into pool_member select * from unnest(?, ?, ?::boolean[])",
                    Database.column(kept.keySet()),
                    Database.column(kept.values(), Row::pool),
                    Database.column(kept.values(), row -> String.valueOf(row.claimed())));
        }
    }

    @Override
    public List<String> of(String pool, boolean claimed) {
        return database.query(
                row -> row.getString(1), "select name from pool_member where pool = ? and claimed = ?", pool, claimed);
    }
}
