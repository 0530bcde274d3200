package io.muster.status;

import io.muster.engine.status.HistoryLine;
import io.muster.engine.status.LatestStatus;
import io.muster.engine.status.StatusTables;
import java.time.Instant;
import java.util.List;

record PostgresStatusTables(Histories histories, Listings listings, VolumeIndex volumes) implements StatusTables {
    @Override
    public void addHistory(List<HistoryLine> lines) {
        histories.add(lines);
    }

    @Override
    public void list(List<LatestStatus> statuses) {
        volumes.update(statuses);
        listings.update(statuses);
    }

    @Override
    public void remove(List<String> names) {
        histories.remove(names);
        volumes.remove(names);
        listings.remove(names);
    }

    @Override
    public int removeHistoryBefore(Instant time, int limit) {
        return histories.removeBefore(time, limit);
    }
}
