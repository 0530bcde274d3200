package io.muster.provisioning.holds;

import io.muster.provisioning.machines.Machines;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Says whether room under one quota is kept for a waiting machine. It is if machines of lower priority have enough of the quota
 * that their end would let it in. Otherwise they would take each freed piece before it is large enough, or wait for a machine that
 * can never fit.
 */
final class Reservation {

    private static final Duration SUMS_KEPT = Duration.ofSeconds(1);

    private final InstantSource clock;
    private final Machines machines;
    private final String resource;

    /** By priority, the most that was ever seen to be free or with machines below it. What they free still counts, so this only grows. */
    private final Map<Integer, Long> reach = new HashMap<>();

    private final NavigableMap<Integer, Long> heldByPriority = new TreeMap<>();
    private Instant summedAt = Instant.MIN;
    private long free;

    Reservation(InstantSource clock, Machines machines, String resource) {
        this.clock = clock;
        this.machines = machines;
        this.resource = resource;
    }

    /** The cloud's own figure replaces all that was gathered. */
    void measured(long room) {
        free = Math.min(Math.max(room, 0), Integer.MAX_VALUE);
        reach.clear();
        summedAt = Instant.MIN;
    }

    /** A refusal with no machine of lower priority left shows that their share was not enough. */
    void refused(int priority) {
        if (heldBelow(priority) == 0) {
            reach.remove(priority);
            free = 0;
        }
    }

    boolean isKeptFor(int priority, long demand) {
        return reach.merge(priority, free + heldBelow(priority), Math::max) >= demand;
    }

    private long heldBelow(int priority) {
        if (summedAt.plus(SUMS_KEPT).isBefore(clock.instant())) {
            summedAt = clock.instant();
            heldByPriority.clear();
            machines.all().stream()
                    .filter(machine -> machine.state().attempt() != null
                            && !machine.attempt().power().off())
                    .forEach(machine -> heldByPriority.merge(
                            machine.priority(),
                            machine.attempt().launch().demand().getOrDefault(resource, 0L),
                            Long::sum));
        }
        return heldByPriority.headMap(priority).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
