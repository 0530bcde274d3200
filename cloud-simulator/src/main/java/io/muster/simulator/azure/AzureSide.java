package io.muster.simulator.azure;

import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Host;
import io.muster.simulator.http.Listener;
import io.muster.simulator.http.SelfSigned;

/** Starts the simulated Azure. It speaks HTTPS, since Azure's own clients send a token over nothing else. */
public final class AzureSide {
    private AzureSide() {}

    public static void start(Host host, int portOffset) {
        SelfSigned tls = SelfSigned.keptIn(host.directory().resolve("azure-tls.pem"), host.advertisedName());
        Listener listener =
                host.listen(portOffset, (address, port) -> Listener.bind(address, port, tls.serverContext()));
        host.run(Azure.KIND, AzureSettings.ALL, site -> new Azure(site, tls.certificate()), listener);
    }
}
