package io.muster.simulation.contract;

import io.muster.engine.log.Log;
import io.muster.engine.pools.PoolMembers;
import io.muster.engine.requests.RequestTables;
import io.muster.engine.store.Store;
import io.muster.simulation.memory.MemoryDatabase;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.memory.MemoryRequestTables;
import io.muster.simulation.memory.MemoryStore;
import io.muster.simulation.world.Timeline;

class MemoryContractTest extends StoreAndLogContract {
    private final Timeline time = new Timeline();
    private final MemoryDatabase database = new MemoryDatabase();
    private final Store store = new MemoryStore(database, time, () -> {});
    private final RequestTables tables = new MemoryRequestTables(database, time);
    private final Log log = new MemoryLog(time);

    @Override
    Store store() {
        return store;
    }

    @Override
    Log log() {
        return log;
    }

    @Override
    PoolMembers poolMembers() {
        return tables.pools().members();
    }
}
