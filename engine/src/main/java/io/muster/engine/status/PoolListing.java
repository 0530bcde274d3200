package io.muster.engine.status;

import io.muster.core.api.PoolStatus;
import io.muster.engine.pools.PoolMembers;
import java.time.Instant;
import java.util.Optional;

/** status-service's tables about pools. All methods need a transaction. */
public interface PoolListing {
    PoolMembers members();

    /** As it was last saved. */
    Optional<PoolStatus> find(String name);

    /** It differs from the last. */
    void save(PoolStatus status, Instant at);

    void remove(String name);
}
