package io.muster.simulator.azure;

import io.muster.simulator.cloud.Host;

/** Not simulated yet. */
public final class AzureSide {
    private AzureSide() {}

    public static void start(Host host, int portOffset) {}
}
