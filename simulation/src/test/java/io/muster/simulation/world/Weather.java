package io.muster.simulation.world;

import java.time.Duration;
import java.util.List;

/**
 * How often each kind of fault strikes. A run draws its own, with some kinds off, since a run in which everything always
 * fails never gets far enough to meet the rare cases.
 *
 * @param crashes the chance of a crash before or after any one write or call
 * @param outages the chance that a commit or a send to the log fails, or only seems to
 * @param callFaults the chance that a cloud call is refused, lost, late or doubled
 * @param lateCreates whether a create may land after {@code settleTime}
 * @param listLag how stale a list may be
 */
public record Weather(
        double crashes, double outages, double callFaults, boolean lateCreates, Duration latency, Duration listLag) {

    public static final Weather CALM = new Weather(0, 0, 0, false, Duration.ofMillis(20), Duration.ZERO);

    public static Weather draw(World world) {
        return new Weather(
                world.pick(List.of(0.0, 0.0, 0.001, 0.004)),
                world.pick(List.of(0.0, 0.02, 0.15)),
                world.pick(List.of(0.0, 0.05, 0.15, 0.4)),
                world.chance(0.5),
                Duration.ofMillis(world.pick(List.of(20, 20, 200, 1500))),
                Duration.ofSeconds(world.pick(List.of(0, 3, 15))));
    }
}
