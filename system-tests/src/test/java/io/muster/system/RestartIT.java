package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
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

    private void assertEachMadeOnce(String fleet, int count) {
        List<JsonNode> machines = stack.awaitAll(fleet, count, "provisioned");
        assertThat(stack.servers(fleet))
                .extracting(OpenStackLedger.ServerEntry::id)
                .containsExactlyInAnyOrderElementsOf(texts(machines, "/instanceId"));
    }

    @Test
    void downAndUpInTheMiddleOfACreateLoseNothing() {
        applyAndStopShort("stopped", 12);
        stack.muster("down").succeeded();
        stack.up();

        assertEachMadeOnce("stopped", 12);
    }

    @Test
    void aProvisionerKilledInTheMiddleOfACreateFindsWhatItMade() {
        String unanswered = applyAndStopShort("killed", 12);
        stack.kill("provisioner-service");

        assertEachMadeOnce("killed", 12);
        assertThat(stack.muster("history", unanswered).succeeded().out())
                .contains("outcome is unknown", "Found instance");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka", "postgres"})
    void workGoesOnByItselfAfterACrashOf(String process) {
        applyAndStopShort(process, 5);
        stack.kill(process);

        assertEachMadeOnce(process, 5);
    }

    @Test
    void aWriteIsRefusedWhileKafkaDoesNotAnswer() {
        stack.signal("kafka", "STOP");
        try {
            assertThat(stack.apply(fleet("refused", 1)).status()).isEqualTo(503);
            assertThat(stack.get("/v1/machines/refused-1").status()).isEqualTo(404);
        } finally {
            stack.signal("kafka", "CONT");
        }
        soon().until(() -> stack.apply(fleet("refused", 1)).status() == 202);
        assertEachMadeOnce("refused", 1);
    }

    @Test
    void everyDatabaseCanBeRebuiltFromTheLog() throws SQLException {
        Topics topics = new Topics(stack);
        String request = fleet("rebuilt", 3).replaceFirst("\\{", "{\"requestId\": \"before\", ");
        topics.publish("muster.requests", null, "{\"destroy\": \"late-1\", \"requestId\": \"too-early\"}", request);
        topics.awaitReplies("too-early", 1);
        stack.apply(fleet("late", 1));
        stack.awaitAll("late", 1, "provisioned");
        stack.awaitAll("rebuilt", 3, "provisioned");
        stack.muster("destroy", "rebuilt-3", "--yes", "--wait").succeeded();
        List<JsonNode> statuses = stack.machines("rebuilt");
        String history = stack.get("/v1/machines/rebuilt-3/history").body();
        int published = topics.values("muster.status", "rebuilt-3").size();

        for (String service : List.of("request", "provisioner", "classifier", "status")) {
            dropSchemaOf(service);
        }
        soon().untilAsserted(() -> assertThat(stack.machines("rebuilt")).isEqualTo(statuses));

        assertThat(stack.get("/v1/machines/rebuilt-3/history").body()).isEqualTo(history);
        soon().untilAsserted(() -> assertThat(texts(topics.values("muster.status", "rebuilt-3"), "/phase"))
                .hasSize(published + 1)
                .endsWith("destroyed", "destroyed"));
        topics.publish("muster.requests", null, request);
        topics.awaitReplies("before", 2);
        assertThat(stack.machines("rebuilt")).isEqualTo(statuses);
        assertEachMadeOnce("late", 1);

        stack.musterWithInput(fleet("afterwards", 1), "apply", "-", "--wait").succeeded();
        Set<String> sharedTags =
                new HashSet<>(stack.servers("afterwards").get(0).tags());
        sharedTags.retainAll(stack.servers("late").get(0).tags());
        assertThat(sharedTags).as("the installation's tag").hasSize(1);
        stack.muster("destroy", "--fleet", "rebuilt", "--yes", "--wait").succeeded();
        assertThat(stack.servers("rebuilt")).isEmpty();
    }

    private void dropSchemaOf(String service) throws SQLException {
        stack.signal(service + "-service", "STOP");
        String url = "jdbc:postgresql://" + stack.about("/postgres") + "/" + service;
        try (Connection database =
                        DriverManager.getConnection(url, service, stack.read("secrets/" + service + ".password"));
                Statement statement = database.createStatement()) {
            statement.execute(
                    "select pg_terminate_backend(pid) from pg_stat_activity where usename = current_user and pid <> pg_backend_pid()");
            statement.execute("drop schema " + service + " cascade");
        } finally {
            stack.kill(service + "-service");
        }
    }
}
