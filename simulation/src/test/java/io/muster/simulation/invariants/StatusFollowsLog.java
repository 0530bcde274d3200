package io.muster.simulation.invariants;

import io.muster.core.api.PoolStatus;
import io.muster.core.json.Json;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.simulation.Installation;
import io.muster.simulation.PoolRequests;
import io.muster.simulation.memory.MemoryStatusTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** History has each event that counts exactly once, and the listing and {@code muster.status} end on each machine's last. */
public final class StatusFollowsLog extends Invariant {
    private final Map<String, List<Long>> versions = new TreeMap<>();

    public StatusFollowsLog(Installation muster) {
        super(muster);
        muster.log.onChange(journal -> versions.computeIfAbsent(journal.name(), any -> new ArrayList<>())
                .add(journal.version()));
    }

    public void isUpToDate() {
        Map<String, String> lastPublished = new TreeMap<>();
        muster.services
                .log
                .records(new Partition(Topic.STATUS, 0))
                .forEach(record -> lastPublished.put(record.keyText(), record.header("ce_id")));
        MemoryStatusTables tables = muster.services.statusTables;
        muster.log.poolStatus(PoolRequests.POOL).ifPresent(pool -> {
            List<LogRecord> records = muster.services.log.records(new Partition(Topic.POOL_STATUS, 0));
            Optional<PoolStatus> published = records.isEmpty()
                    ? Optional.empty()
                    : Json.readWhole(records.get(records.size() - 1).value(), PoolStatus.class);
            require(
                    published.equals(Optional.of(pool))
                            && tables.find(pool.name()).equals(published),
                    () -> "subscribers last saw " + published + ", not " + pool);
        });
        versions.forEach((name, counted) -> {
            Long last = counted.get(counted.size() - 1);
            require(
                    tables.history(name).equals(counted),
                    () -> name + " has the history " + tables.history(name) + ", not " + counted);
            require(
                    last.equals(tables.listedVersion(name)),
                    () -> name + " is listed as of " + tables.listedVersion(name) + ", not " + last);
            require(
                    (name + "/" + last).equals(lastPublished.get(name)),
                    () -> "subscribers last saw " + lastPublished.get(name) + ", not " + last);
        });
    }
}
