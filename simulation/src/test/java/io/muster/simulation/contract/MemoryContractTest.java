package io.muster.simulation.contract;

import io.muster.engine.log.Log;
import io.muster.engine.store.Store;
import io.muster.simulation.memory.MemoryDatabase;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.memory.MemoryStore;
import io.muster.simulation.world.Timeline;

class MemoryContractTest extends StoreAndLogContract {
    private final Timeline time = new Timeline();
    private final Store store = new MemoryStore(new MemoryDatabase(), time, () -> {});
    private final Log log = new MemoryLog(time);

    @Override
    Store store() {
        return store;
    }

    @Override
    Log log() {
        return log;
    }
}
