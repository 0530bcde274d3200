package io.muster.simulator.maas;

import io.muster.simulator.cloud.Host;

/** Not simulated yet. */
public final class MaasSide {
    private MaasSide() {}

    public static void start(Host host, int portOffset) {}
}
