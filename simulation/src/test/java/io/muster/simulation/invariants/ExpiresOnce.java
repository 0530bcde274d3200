package io.muster.simulation.invariants;

import io.muster.core.event.Event;
import io.muster.core.event.Wish;
import io.muster.simulation.Installation;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** A {@code ttl} destroys its machine once, after any downtime, and never early. It keeps its own account of when each ends. */
public final class ExpiresOnce extends Invariant {

    /** What two replicas' clocks may differ by. */
    private static final Duration SKEW = Duration.ofSeconds(5);

    private final Map<String, Instant> created = new HashMap<>();
    private final Map<String, Duration> ttls = new HashMap<>();
    private final Map<String, Instant> ends = new TreeMap<>();

    public ExpiresOnce(Installation muster) {
        super(muster);
        muster.log.onEvent((event, after) -> note(event));
    }

    public void noneIsOverdue() {
        ends.forEach((uid, end) -> require(
                end.plus(Duration.ofMinutes(1)).isAfter(muster.world.now()),
                () -> "the ttl of " + uid + " ended at " + end + ", and nothing happened"));
    }

    private void note(Event event) {
        String uid = event.uid();
        if (event.fact() instanceof Wish.ProvisionRequested request) {
            Instant born = created.computeIfAbsent(uid, any -> event.at());
            Duration ttl = request.spec().ttl();
            if (!Objects.equals(ttls.put(uid, ttl), ttl)) {
                ends.compute(uid, (any, end) -> ttl == null ? null : born.plus(ttl));
            }
            Optional.ofNullable(request.replaces()).ifPresent(ends::remove);
        } else if (event.fact() instanceof Wish.ExtendRequested extend) {
            ends.put(uid, extend.expiresAt());
        } else if (event.fact() instanceof Wish.DestroyRequested destroy
                && destroy.cause().isExpiry()) {
            Instant end = ends.remove(uid);
            require(
                    end != null && !end.isAfter(muster.world.now().plus(SKEW)),
                    () -> event.name() + " expires, though its ttl ends at " + end);
        } else if (event.fact() instanceof Wish.DestroyRequested || event.fact() instanceof Wish.ForgetRequested) {
            ends.remove(uid);
        }
    }
}
