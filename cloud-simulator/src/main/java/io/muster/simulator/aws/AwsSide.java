package io.muster.simulator.aws;

import io.muster.simulator.cloud.Host;

/** Not simulated yet. */
public final class AwsSide {
    private AwsSide() {}

    public static void start(Host host, int portOffset) {}
}
