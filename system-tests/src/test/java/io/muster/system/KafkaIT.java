package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static io.muster.system.Stack.withId;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.openstack.control.OpenStackLedger.ServerEntry;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedStack.class)
class KafkaIT {
    private final Stack stack;
    private final Topics topics;

    KafkaIT(Stack stack) {
        this.stack = stack;
        topics = new Topics(stack);
    }

    private List<JsonNode> awaitStatus(String name, String phase) {
        return soon().until(
                        () -> topics.values("muster.status", name),
                        statuses -> texts(statuses, "/phase").contains(phase));
    }

    @Test
    void aRequestGetsItsReplyAndStatusesAndARepeatMakesNothingNew() {
        String request = withId(fleet("queued", 1), "r1");
        topics.publish("muster.requests", null, request, request, withId(fleet("queued", 1), "r2"));

        List<JsonNode> replies = topics.awaitReplies("r1", 2);
        assertThat(replies.get(0).path("accepted").asBoolean()).isTrue();
        assertThat(replies.get(1)).isEqualTo(replies.get(0));
        assertThat(topics.awaitReplies("r2", 1).get(0).at("/machines/0/uid"))
                .isEqualTo(replies.get(0).at("/machines/0/uid"));

        List<JsonNode> statuses = awaitStatus("queued-1", "provisioned");
        assertThat(texts(statuses, "/phase")).containsSubsequence("pending", "provisioning", "provisioned");
        assertThat(statuses).map(status -> status.path("version").asLong()).isSorted();
        assertThat(stack.servers("queued")).hasSize(1);

        topics.publish("muster.requests", null, "{\"destroy\": \"queued-1\"}");
        awaitStatus("queued-1", "destroyed");
        assertThat(stack.servers("queued")).isEmpty();
    }

    @Test
    void theExampleRunnerWaitsForAMachineKeepsItForItsJobAndReleasesIt(@TempDir Path folder) throws IOException {
        stack.apply(
                "{pools: {name: builder, count: 0, account: sim-openstack, image: base, size: small, network: private}, fleet: builds}");
        String pipe = folder.resolve("pipe").toString();
        Program.run(Map.of(), "", List.of("mkfifo", pipe)).succeeded();
        // The job lasts until it can read a line.
        try (RandomAccessFile toJob = new RandomAccessFile(pipe, "rw")) {
            CompletableFuture<Program.Result> runner = CompletableFuture.supplyAsync(
                    () -> stack.runExample(
                            "CiRunner.java",
                            "builder",
                            "sh",
                            "-c",
                            "read line < \"$0\"; echo $MACHINE_ADDRESS; exit 7",
                            pipe),
                    job -> new Thread(job).start());
            soon().until(() -> topics.read("muster.replies").stream()
                    .anyMatch(reply -> reply.value().contains("`builder` has no available member")));
            topics.publish("muster.requests", null, "{\"scale\": \"builder\", \"count\": 1}");

            JsonNode claimed = stack.awaitAll("builds", 2, "provisioned").get(0);
            assertThat(claimed.path("claimedFrom").asText()).isEqualTo("builder");
            assertThat(claimed.path("expiresAt").isTextual()).isTrue();
            List<ServerEntry> during = stack.servers("builder");
            assertThat(during).map(ServerEntry::name).containsExactly("builder-1", "builder-2");
            toJob.write('\n');

            assertThat(runner.join().exited(7).out())
                    .isEqualTo(claimed.path("privateAddress").asText() + "\n");
            soon().untilAsserted(() -> assertThat(stack.servers("builder")).containsExactly(during.get(1)));
        }
        topics.publish("muster.requests", null, "{\"destroyPool\": \"builder\"}");
        soon().until(() -> stack.servers("builder").isEmpty());
    }

    @Test
    void garbageGoesUnchangedToTheDeadLettersAndHoldsNothingUp() {
        List<String> garbage = Arrays.asList(
                "{not json", "hello\0\u001b[2J", null, "{\"retry\": \"nobody\", \"requestId\": \"lost\"}");
        topics.publish("muster.requests", "junk", garbage.toArray(String[]::new));
        topics.publish("muster.requests", null, fleet("patient", 1));
        awaitStatus("patient-1", "provisioned");

        var letters = topics.read("muster.dead-letters").stream()
                .filter(letter -> "junk".equals(letter.key()))
                .toList();
        assertThat(letters).map(ConsumerRecord::value).isEqualTo(garbage);
        assertThat(Topics.header(letters.get(0), "muster-reason")).contains("not valid YAML or JSON");
        assertThat(topics.awaitReplies("lost", 1).get(0).at("/problem/status").asInt())
                .isEqualTo(404);
    }

    @Test
    void eventsCarryCloudEventsHeadersAndNoUserData() {
        stack.apply(fleet("secretive", 1, "\"userData\": \"password: hunter2\""));
        stack.awaitAll("secretive", 1, "provisioned");
        String encoded = Base64.getEncoder().encodeToString("password: hunter2".getBytes(UTF_8));
        assertThat(stack.servers("secretive").get(0).userData()).isIn("password: hunter2", encoded);

        var events = topics.read("muster.events").stream()
                .filter(event -> "secretive-1".equals(event.key()))
                .toList();
        assertThat(events)
                .map(event -> Topics.header(event, "ce_type"))
                .startsWith("io.muster.ProvisionRequested", "io.muster.AttemptStarted");
        assertThat(events)
                .map(ConsumerRecord::value)
                .allSatisfy(value -> assertThat(value).doesNotContain("hunter2", encoded));
    }

    @Test
    void inTheLogRepeatsAndGarbageChangeNothingAndAnUnknownEventFreezesOnlyItsMachine() {
        stack.apply(fleet("logged", 2));
        JsonNode before = stack.awaitAll("logged", 2, "provisioned").get(0);
        topics.publish(
                "muster.events",
                "logged-1",
                topics.values("muster.events", "logged-1").stream()
                        .map(JsonNode::toString)
                        .toArray(String[]::new));
        topics.publish("muster.events", "logged-1", "not an event");
        topics.publish("muster.events", "logged-2", "{\"schema\": 2, \"type\": \"Novelty\", \"name\": \"logged-2\"}");

        soon().until(() ->
                stack.status("logged-2").at("/warnings/0/kind").asText().equals("frozen"));
        soon().untilAsserted(() -> assertThat(topics.read("muster.dead-letters"))
                .map(ConsumerRecord::value)
                .containsOnlyOnce("not an event"));
        assertThat(stack.status("logged-1")).isEqualTo(before);
        assertThat(stack.call("DELETE", "/v1/machines/logged-2", "").status()).isEqualTo(409);
        stack.muster("destroy", "logged-1", "--yes", "--wait").succeeded();
    }
}
