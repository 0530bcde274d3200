package io.muster.engine.status;

import java.time.Instant;
import java.util.List;

/** status-service's tables about machines. All methods need a transaction. */
public interface StatusTables {
    void addHistory(List<HistoryLine> lines);

    /** One status for each name at most. It locks counts that other replicas need too, so it should come last. */
    void list(List<LatestStatus> statuses);

    /** Takes the names out of the listing, with their histories. */
    void remove(List<String> names);

    /** Removes at most so many lines, and returns how many it did. */
    int removeHistoryBefore(Instant time, int limit);
}
