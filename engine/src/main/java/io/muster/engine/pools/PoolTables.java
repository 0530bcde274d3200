package io.muster.engine.pools;

import io.muster.core.access.NamePatterns;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** request-service's tables about pools. All methods need a transaction. */
public interface PoolTables {
    PoolMembers members();

    /** Notes the fleet of each pool, or that it is destroyed. */
    void setFleets(Map<String, Optional<String>> fleetByPool);

    /** The names of the fleets' pools, in order. */
    List<String> poolsIn(Collection<String> fleets);

    /** The same for the fleets that match. */
    List<String> poolsLike(NamePatterns fleets);

    /** Has the pools looked at from that time on. It adds to what is noted already, and so waits for no lock. */
    void addLooks(Collection<String> pools, Instant at);

    /** Drops all looks at the pool that can be seen. The caller has locked its journal. */
    void clearLooks(String pool);

    Optional<Instant> firstLook();

    /** Those that have waited longest first. */
    List<String> dueBy(Instant time, int limit);
}
