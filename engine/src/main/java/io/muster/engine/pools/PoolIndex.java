package io.muster.engine.pools;

import io.muster.core.event.Event;
import io.muster.core.event.PoolFact;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Journal;
import io.muster.core.pool.Pool;
import io.muster.core.spec.PoolNames;
import io.muster.engine.Projection;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Keeps {@link PoolTables} true to the journals, with the events that are written and not yet read back. All methods need a transaction. */
public record PoolIndex(PoolTables tables) {

    /** For journals that have just been written to, or folded. */
    public void follow(Collection<Journal> journals) {
        Map<String, Optional<PoolMembers.Row>> rows = new TreeMap<>();
        Map<String, Optional<String>> fleets = new TreeMap<>();
        for (Journal journal : journals) {
            Journal expected = journal.expected();
            Pool pool = expected.pool();
            if (pool == null && PoolNames.isKey(journal.name())) {
                fleets.put(PoolNames.ofKey(journal.name()), Optional.empty());
            } else if (pool == null) {
                rows.put(journal.name(), PoolMembers.Row.of(expected.machine()));
            } else {
                fleets.put(pool.name(), Optional.of(pool.fleet()).filter(any -> !pool.destroy()));
            }
        }
        if (!rows.isEmpty()) {
            tables.members().set(rows);
        }
        if (!fleets.isEmpty()) {
            tables.setFleets(fleets);
        }
    }

    /** Whether the event could change either table. Most events are about other machines, and must cost nothing here. */
    public static boolean concerns(Event event) {
        return event.fact() instanceof PoolFact
                || (event.fact() instanceof Wish.ProvisionRequested request && request.member() != null);
    }

    public static boolean concerns(Projection.Change change) {
        return PoolNames.isKey(change.after().name())
                || !PoolMembers.Row.of(change.before().machine())
                        .equals(PoolMembers.Row.of(change.after().machine()));
    }
}
