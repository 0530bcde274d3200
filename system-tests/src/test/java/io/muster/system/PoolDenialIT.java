package io.muster.system;

import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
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
        CloudControl<OpenStackLedger, OpenStackAct> cloud = stack.simulator().openStack();
        stack.musterApply(
                        "pools: [{name: denied, count: 6, account: sim-openstack, image: base, size: small, network: private}]",
                        "--wait")
                .succeeded();
        List<OpenStackLedger.ServerEntry> before = stack.servers("denied");

        cloud.inject(Fault.always("nova.listServers", new Effect.Answer(200, "{\"servers\": []}")));
        cloud.inject(
                Fault.always("nova.showServer", new Effect.Answer(404, "{\"itemNotFound\": {\"message\": \"No\"}}")));
        soon().until(() -> stack.pool("denied").path("available").asInt() == 0);
        soon().atMost(Duration.ofMinutes(11))
                .during(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(5))
                .until(() -> stack.pool("denied").path("why").asText().contains("replaces none"));
        cloud.clearFaults();

        stack.awaitPool("denied", "steady");
        assertThat(stack.servers("denied")).isEqualTo(before);
        stack.muster("destroy", "--pool", "denied", "--yes", "--wait").succeeded();
    }
}
