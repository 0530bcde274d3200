package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedStack.class)
class RestartIT {
    private static final String CREATE = "nova.createServer";

    private final Stack stack;
    private final CloudControl<OpenStackLedger, OpenStackAct> cloud;

    RestartIT(Stack stack) {
        this.stack = stack;
        cloud = stack.simulator().openStack();
    }

    @AfterEach
    void mendTheCloud() {
        cloud.clearFaults();
    }

    /** Names the machine whose server the cloud has made, and has not said so yet. */
    private String applyAndStopShort(String fleet, int count) {
        cloud.inject(Fault.once(CREATE, new Effect.DelayReply(Duration.ofSeconds(10))));
        assertThat(stack.apply(fleet(fleet, count)).status()).isEqualTo(202);
        return soon().until(
                        () -> unanswered(fleet),
                        names -> names.size() == 1 && stack.servers(fleet).size() == count)
                .get(0);
    }

    private List<String> unanswered(String fleet) {
        return texts(
                stack.machines(fleet).stream()
                        .filter(machine -> machine.path("instanceId").isNull())
                        .toList(),
                "/name");
    }

    @Test
    @Tag("crash")
    void downInTheMiddleOfACreateWaitsForItsReply() {
        String unanswered = applyAndStopShort("stopped", 12);
        stack.muster("down").succeeded();
        stack.up();

        stack.awaitEachMadeOnce("stopped", 12);
        assertThat(texts(stack.history(unanswered), "/type"))
                .containsExactly("ProvisionRequested", "AttemptStarted", "InstanceCreated", "ProvisionSucceeded");
    }

    @Test
    void aProvisionerKilledInTheMiddleOfACreateFindsWhatItMade() {
        String unanswered = applyAndStopShort("killed", 12);
        stack.processes().kill("provisioner-service");

        stack.awaitEachMadeOnce("killed", 12);
        assertThat(stack.muster("history", unanswered).succeeded().out())
                .contains("outcome is unknown", "Found instance");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka", "postgres"})
    @Tag("crash")
    void workGoesOnByItselfAfterACrashOf(String process) {
        applyAndStopShort(process, 5);
        stack.processes().kill(process);

        stack.awaitEachMadeOnce(process, 5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka", "postgres"})
    @Tag("crash")
    void aWriteGetsAQuick503AndWorkGoesOnAfterAHangOf(String process) {
        String begun = "before-" + process;
        String refused = "during-" + process;
        assertThat(stack.apply(fleet(begun, 3)).status()).isEqualTo(202);

        stack.processes().freeze(process);
        try {
            long start = System.nanoTime();
            assertThat(stack.apply(fleet(refused, 1)).status()).isEqualTo(503);
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(10));
        } finally {
            stack.processes().thaw(process);
        }

        stack.awaitEachMadeOnce(begun, 3);
        assertThat(stack.get("/v1/machines/" + refused + "-1").status()).isEqualTo(404);
        assertThat(stack.apply(fleet(refused, 1)).status()).isEqualTo(202);
        stack.awaitEachMadeOnce(refused, 1);
    }
}
