package io.muster.simulation.invariants;

import static java.util.stream.Collectors.toSet;

import io.muster.core.event.Event;
import io.muster.core.event.Wish;
import io.muster.core.pool.Pool;
import io.muster.core.spec.Amount;
import io.muster.simulation.Installation;
import io.muster.simulation.clouds.Resource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The clouds never hold more of a pool's instances than {@code count + maxSurge}, those being deleted included. */
public final class NeverAboveSurge extends PoolInvariant {
    /** By uid, the limit when the member was asked for. A limit that is lowered later cannot undo that. */
    private final Map<String, Integer> limits = new HashMap<>();

    public NeverAboveSurge(Installation muster) {
        super(muster);
        muster.accounts.forEach(account -> account.project.onCreate = account.project.onCreate.andThen(this::hasRoom));
    }

    @Override
    void stored(List<Event> events, Pool pool) {
        Amount surge = pool.limits().maxSurge();
        int limit = pool.count()
                + (surge.percent() ? (int) Math.ceil(pool.count() * surge.value() / 100.0) : surge.value());
        for (Event event : events) {
            if (event.fact() instanceof Wish.ProvisionRequested request && request.member() != null) {
                boolean isTakenIn = ruleOf(event) == null && request.replaces() == null;
                limits.putIfAbsent(
                        event.uid(), isTakenIn ? Integer.MAX_VALUE : limits.getOrDefault(request.replaces(), limit));
            }
        }
    }

    private void hasRoom(Resource made) {
        Set<Resource> existing = muster.resources().collect(toSet());
        List<Resource> held = membersInstances()
                .filter(each -> existing.contains(each) && !muster.isExcused(each))
                .toList();
        if (made.isInstance() && !muster.hasLostWishes && !muster.isExcused(made) && isMembers(made)) {
            int limit = Stream.concat(held.stream(), Stream.of(made))
                    .mapToInt(each -> limits.get(uidOf(each)))
                    .max()
                    .orElseThrow();
            require(held.size() < limit, () -> made + " was made beside " + held + ", and the limit is " + limit);
        }
    }
}
