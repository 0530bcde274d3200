package io.muster.simulation.invariants;

import io.muster.core.event.Event;
import io.muster.core.event.PoolRule;
import io.muster.core.event.Report;
import io.muster.core.event.Wish;
import io.muster.core.json.Json;
import io.muster.core.pool.Pool;
import io.muster.core.spec.PoolNames;
import io.muster.engine.log.Topic;
import io.muster.simulation.Installation;
import io.muster.simulation.PoolRequests;
import io.muster.simulation.clouds.Resource;
import io.muster.simulation.memory.MemoryDatabase;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A promise of a pool. It hears of wishes when request-service stores them, since a pool's events and its members' lie in different partitions,
 * and reach the log in any order.
 */
abstract class PoolInvariant extends Invariant {
    private final Map<String, String> uidByToken = new HashMap<>();

    /** The machines that are in the pool, or were until their destroy. */
    private final Set<String> memberUids = new HashSet<>();

    PoolInvariant(Installation muster) {
        super(muster);
        muster.log.onEvent((event, after) -> {
            if (event.fact() instanceof Report.AttemptStarted started) {
                uidByToken.put(started.token(), event.uid());
            }
        });
        MemoryDatabase database = muster.services.requests.database;
        database.onPosted = database.onPosted.andThen(entries -> {
            List<Event> events = entries.stream()
                    .filter(entry -> entry.topic().equals(Topic.EVENTS.id()))
                    .map(entry -> Json.read(entry.value(), Event.class))
                    .toList();
            events.forEach(this::noteMembership);
            Pool pool = database.journal(PoolNames.key(PoolRequests.POOL))
                    .expected()
                    .pool();
            if (pool != null && !muster.hasLostWishes) {
                stored(events, pool);
            }
        });
    }

    /** The events of one transaction, and the pool after them. */
    abstract void stored(List<Event> events, Pool pool);

    final String uidOf(Resource instance) {
        return uidByToken.get(instance.token);
    }

    /** Every instance that the clouds have ever had for a machine which has not been claimed or forgotten. */
    final Stream<Resource> membersInstances() {
        return muster.accounts.stream()
                .flatMap(account -> account.project.everMade().stream())
                .filter(this::isMembers);
    }

    final boolean isMembers(Resource instance) {
        return !instance.foreign && !instance.released && memberUids.contains(uidOf(instance));
    }

    static PoolRule ruleOf(Event event) {
        return event.cause() == null || event.cause().pool() == null
                ? null
                : event.cause().pool().rule();
    }

    /** The uid that the wish destroys, if any. */
    static Optional<String> victimOf(Event event) {
        return event.fact() instanceof Wish.ProvisionRequested request
                ? Optional.ofNullable(request.replaces())
                : Optional.of(event.uid()).filter(any -> event.fact() instanceof Wish.DestroyRequested);
    }

    private void noteMembership(Event event) {
        if (event.fact() instanceof Wish.ProvisionRequested request
                && request.member() != null
                && !request.member().isClaimed()) {
            memberUids.add(event.uid());
        } else if (event.fact() instanceof Wish.ProvisionRequested || event.fact() instanceof Wish.ForgetRequested) {
            memberUids.remove(event.uid());
        }
    }
}
