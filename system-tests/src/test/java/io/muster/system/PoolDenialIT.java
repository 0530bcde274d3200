package io.muster.system;

import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.openstack.control.OpenStackLedger;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The whole stack, in real time and with the default limits of healing. */
@Tag("scale")
@ExtendWith(SharedStack.class)
class PoolDenialIT {
    @Test
    void aCloudThatDeniesAllItsInstancesForTenMinutesCostsAPoolNone(Stack stack) {
        Clouds clouds = new Clouds(stack);
        stack.musterApply(
                        "pools: [{name: denied, count: 6, account: sim-openstack, image: base, size: small, network: private}]",
                        "--wait")
                .succeeded();
        List<OpenStackLedger.ServerEntry> before = stack.servers("denied");

        clouds.denyInstances();
        soon().until(() -> stack.pool("denied").path("available").asInt() == 0);
        soon().atMost(Duration.ofMinutes(11))
                .during(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(5))
                .until(() -> stack.pool("denied").path("why").asText().contains("replaces none"));
        clouds.clearFaults();

        stack.awaitPool("denied", "steady");
        assertThat(stack.servers("denied")).isEqualTo(before);
        stack.muster("destroy", "--pool", "denied", "--yes", "--wait").succeeded();
    }
}
