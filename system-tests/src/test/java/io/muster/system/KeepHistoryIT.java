package io.muster.system;

import static io.muster.system.Stack.assertProblem;
import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.items;
import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("crash")
@OwnStack
class KeepHistoryIT {
    private static final List<String> SERVICES = List.of("request", "provisioner", "classifier", "status");

    @Test
    void whatIsOldLeavesAndARebuildGivesTheSameLivingMachines() throws IOException {
        try (Stack stack = Stack.withSetting("MUSTER_KEEP_HISTORY=15s")) {
            Topics topics = new Topics(stack);
            stack.apply(fleet("stays", 30));
            stack.apply(fleet("goes", 30));
            stack.apply(
                    "pools: [{name: brief, count: 1, account: sim-openstack, image: base, size: small, network: private}]");
            List<JsonNode> living = stack.awaitAll("stays", 30, "provisioned");
            stack.awaitAll("goes", 30, "provisioned");
            stack.destroyFleet("goes");
            stack.call("DELETE", "/v1/pools/brief", "");

            soon().until(() -> SERVICES.stream()
                    .allMatch(service ->
                            stack.sql(service, "select count(*) from journal").equals(List.of("30"))));
            soon().until(() -> topics.read("muster.events").size() <= 12
                    && stack.get("/v1/audit").json().path("entries").isEmpty());

            assertThat(stack.get("/v1/machines/goes-1").status()).isEqualTo(404);
            assertThat(stack.get("/v1/pools").json().path("pools")).isEmpty();
            assertThat(stack.history("stays-1")).isEmpty();
            assertThat(stack.sql("provisioner", "select count(*) from attempt")).containsExactly("30");
            assertThat(topics.read("muster.status"))
                    .filteredOn(record -> record.key().equals("goes-1"))
                    .last()
                    .returns(null, ConsumerRecord::value);
            stack.assertHeadcountIsTrue();

            stack.rebuild(SERVICES.toArray(String[]::new));

            assertThat(stack.machines("stays")).isEqualTo(living);
            stack.apply(fleet("goes", 1));
            stack.awaitAll("goes", 1, "provisioned");
            stack.destroyFleet("stays");
            soon().until(() -> stack.servers("stays").isEmpty());
            assertThat(stack.servers("goes")).hasSize(1);
        }
    }

    @Test
    void aFileThatIsBrokenAtTheStartLetsInOnlyTheMainTokenAndTheAuditOutlivesARebuild() throws IOException {
        try (Stack stack = Stack.create()) {
            String token = UUID.randomUUID().toString();
            Files.createDirectories(stack.home.resolve("tokens"));
            stack.write("tokens/ci.write", token);
            stack.write("access.yaml", "teams: {ci: {members: [ci]}}");
            stack.up();
            Topics topics = new Topics(stack);
            topics.publish("muster.requests", null, Stack.withId(fleet("waits", 1), "waits"));

            assertProblem(stack.callAs(token, "GET", "/v1/machines", ""), 403, "only the main token");
            stack.write("access.yaml", "teams: {ci: {members: [ci, 'topic:muster.requests.ci'], fleets: ci}}");
            stack.awaitAll("waits", 1, "provisioned");
            topics.publish("muster.requests.ci", null, fleet("ci", 1));
            stack.awaitAll("ci", 1, "provisioned");
            stack.callAs(token, "DELETE", "/v1/machines/ci-1", "");
            JsonNode audit = stack.get("/v1/audit").json();
            stack.rebuild("request");
            topics.publish("muster.requests.ci", null, "{requestId: last, retry: ci-1}");
            topics.awaitReplies("last", 1);

            assertThat(items(stack.get("/v1/audit").json().path("entries")))
                    .hasSize(4)
                    .startsWith(items(audit.path("entries")).toArray(JsonNode[]::new));
            stack.awaitAll("ci", 1, "destroyed");
        }
    }
}
