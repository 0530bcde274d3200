package io.muster.simulator.aws;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.cloud.Host;
import io.muster.simulator.http.Listener;

/** Starts the simulated AWS. */
public final class AwsSide {
    private AwsSide() {}

    public static void start(Host host, int portOffset) {
        host.run(Aws.KIND, AwsSettings.ALL, Aws::new, host.listen(portOffset, Listener::bind));
    }
}
