package io.muster.engine.pools;

import io.muster.core.lifecycle.Machine;
import io.muster.core.reconcile.Member;
import io.muster.core.spec.PoolNames;
import io.muster.engine.Projection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which names each pool has. request-service and status-service each keep such an index of their journals. All methods need a transaction. */
public interface PoolMembers {
    /** A name that a pool has given out. One that is {@code claimed} is no member, and is listed so that no new member is tried under it. */
    record Row(String pool, boolean claimed) {
        /** Empty for a machine that no pool has made or taken in, and once its name is free. */
        public static Optional<Row> of(@Nullable Machine machine) {
            return Optional.ofNullable(machine)
                    .filter(known -> !known.phase().isOver())
                    .map(known -> known.latestOrder().member())
                    .map(place -> new Row(place.pool(), place.isClaimed()));
        }
    }

    void set(Map<String, Optional<Row>> rowByName);

    /** In any order. */
    List<String> of(String pool, boolean claimed);

    /** The pools that a change is news to. */
    static Stream<String> poolsOf(Projection.Change change) {
        return PoolNames.isKey(change.after().name())
                ? Stream.of(PoolNames.ofKey(change.after().name()))
                : Stream.of(change.before(), change.after())
                        .flatMap(journal -> Member.poolOf(journal.machine()).stream())
                        .distinct();
    }
}
