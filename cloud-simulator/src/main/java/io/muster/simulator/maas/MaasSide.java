package io.muster.simulator.maas;

import io.muster.simulator.cloud.Host;
import io.muster.simulator.http.Listener;
import io.muster.simulator.maas.control.MaasSettings;

/** Starts the simulated MAAS. */
public final class MaasSide {
    private MaasSide() {}

    public static void start(Host host, int portOffset) {
        host.run(Maas.KIND, MaasSettings.ALL, Maas::new, host.listen(portOffset, Listener::bind));
    }
}
