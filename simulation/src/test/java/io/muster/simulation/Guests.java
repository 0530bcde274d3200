package io.muster.simulation;

import io.muster.provisioning.readiness.Prober;
import io.muster.simulation.clouds.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** What runs on the instances of a pool. A guest answers a few seconds after its instance is built, unless it is broken. */
public final class Guests {
    /** The guest of an image with this in its name never answers. */
    public static final String BROKEN_IMAGE = "broken";

    private static final Duration BOOT = Duration.ofSeconds(4);

    /** Those that have stopped answering. */
    public final Set<Resource> crashed = new HashSet<>();

    /** Until then no check gets through, though the guests are well. */
    public Instant cutOffUntil = Instant.MIN;

    private final Installation muster;

    Guests(Installation muster) {
        this.muster = muster;
    }

    public boolean hasBooted(Resource instance) {
        return instance.wasBuiltBy(muster.world.now().minus(BOOT))
                && !String.valueOf(instance.image).contains(BROKEN_IMAGE);
    }

    public boolean answers(Resource instance) {
        return hasBooted(instance) && instance.runsAt(muster.world.now()) && !crashed.contains(instance);
    }

    Optional<String> check(Prober.Target target) {
        boolean passes = muster.world.now().isAfter(cutOffUntil)
                && muster.resources()
                        .anyMatch(each -> each.isInstance() && target.address().equals(each.address) && answers(each));
        return passes ? Optional.empty() : Optional.of("refuses connections");
    }
}
