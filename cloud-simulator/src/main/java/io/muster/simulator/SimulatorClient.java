package io.muster.simulator;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.CloudKind;
import io.muster.simulator.control.RemoteControl;
import io.muster.simulator.openstack.OpenStack;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;

/** The controls of a simulator that runs in another process. */
public final class SimulatorClient {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final URI controlUrl;

    public SimulatorClient(URI controlUrl) {
        this.controlUrl = controlUrl;
    }

    public <L, A> CloudControl<L, A> control(CloudKind<L, A> kind) {
        return new RemoteControl<>(http, controlUrl, kind);
    }

    public CloudControl<OpenStackLedger, OpenStackAct> openStack() {
        return control(OpenStack.KIND);
    }
}
