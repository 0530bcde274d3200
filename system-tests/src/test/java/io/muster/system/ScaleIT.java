package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.items;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Holds with fleets too large for the usual suite. It prints what it measures. */
@Tag("scale")
@ExtendWith(SharedStack.class)
class ScaleIT {
    private static final String CREATE = "nova.createServer";

    private final Stack stack;
    private final CloudControl<OpenStackLedger, OpenStackAct> cloud;

    ScaleIT(Stack stack) {
        this.stack = stack;
        cloud = stack.simulator().openStack();
        cloud.configure(OpenStackSettings.unlimitedQuotas());
    }

    @Test
    void aThousandMachinesMeetAWrongPassword() {
        String clouds = stack.read("simulator/clouds.yaml");
        long logins = cloud.calls("keystone.login");
        Instant broken = Instant.now();
        stack.write("simulator/clouds.yaml", clouds.replace(cloud.get(OpenStackSettings.PASSWORD), "wrong"));
        soon().until(() -> cloud.calls("keystone.login") > logins);
        apply(fleet("locked", 1000));
        stack.awaitAll("locked", 1000, "suspended");
        Duration elsewhere = time(() -> stack.muster(
                        "apply", Program.CHECKOUT.resolve("examples/aws.yaml").toString(), "--wait")
                .succeeded());
        soon().until(() -> Instant.now().isAfter(broken.plusSeconds(60)));

        assertThat(measured("logins in the first minute", cloud.calls("keystone.login") - logins))
                .isLessThanOrEqualTo(10);
        assertThat(texts(holds(), "/id")).containsExactly("sim-openstack/credentials");
        assertThat(measured("another account's fleet meanwhile", elsewhere)).isLessThan(Duration.ofSeconds(20));

        stack.write("simulator/clouds.yaml", clouds);
        assertThat(measured("until the hold is empty", time(() -> soon().until(() -> holds().isEmpty()))))
                .isLessThan(Duration.ofSeconds(15));
        stack.awaitAll("locked", 1000, "provisioned");
        assertThat(stack.servers("locked")).hasSize(1000);
    }

    @Test
    void aThousandMachinesWaitOnAQuotaAtNoCostAndASmallOnePasses() {
        cloud.set(OpenStackSettings.CORES, cloud.ledger().servers().size() + 1);
        long creates = cloud.calls(CREATE);
        apply(fleet("large", 1000).replace("small", "large"));
        stack.awaitAll("large", 1000, "suspended");
        assertThat(measured("creates", cloud.calls(CREATE) - creates)).isLessThan(200);
        assertThat(texts(holds(), "/id")).containsExactly("sim-openstack/quota/cores");

        List<String> versions = texts(stack.machines("large"), "/version");
        long probes = cloud.calls("nova.showLimits");
        long sent = cloud.calls(CREATE);
        soon().until(() -> cloud.calls("nova.showLimits") >= probes + 3);
        assertThat(texts(stack.machines("large"), "/version")).isEqualTo(versions);
        assertThat(cloud.calls(CREATE)).isEqualTo(sent);

        stack.musterApply(fleet("little", 1), "--wait").succeeded();
        stack.muster("destroy", "--fleet", "large", "--yes", "--wait").succeeded();
    }

    @Test
    void twoHundredMachinesGoPastAFullZone() {
        cloud.set(OpenStackSettings.FULL_ZONES, List.of("az1"));
        long creates = cloud.calls(CREATE);
        stack.musterApply(fleet("zoned", 200, "\"zone\": [\"az1\", \"az2\", \"az3\"]"), "--wait")
                .succeeded();
        cloud.set(OpenStackSettings.FULL_ZONES, List.of());

        assertThat(stack.servers("zoned"))
                .hasSize(200)
                .extracting(OpenStackLedger.ServerEntry::zone)
                .doesNotContain("az1");
        assertThat(measured("creates sent to the full zone", cloud.calls(CREATE) - creates - 200))
                .isBetween(1L, 39L);
    }

    private void apply(String fleet) {
        stack.musterApply(fleet).succeeded();
    }

    private List<JsonNode> holds() {
        Stack.Answer answer = stack.get("/v1/holds");
        assertThat(answer.status()).isEqualTo(200);
        return items(answer.json().path("holds"));
    }

    private static Duration time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private static <T> T measured(String what, T value) {
        System.out.println(what + ": " + value);
        return value;
    }
}
