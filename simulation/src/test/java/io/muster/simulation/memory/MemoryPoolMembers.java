package io.muster.simulation.memory;

import io.muster.engine.pools.PoolMembers;
import io.muster.engine.pools.PoolMembers.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record MemoryPoolMembers(MemoryDatabase.Table<String, Row> table) implements PoolMembers {
    @Override
    public void set(Map<String, Optional<Row>> rowByName) {
        rowByName.forEach((name, row) -> table.put(name, row.orElse(null)));
    }

    @Override
    public List<String> of(String pool, boolean claimed) {
        return table.keysWhere(new Row(pool, claimed)::equals);
    }
}
