package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.class)
@Tag("crash")
class RebuildIT {
    private final Stack stack;
    private final Topics topics;

    RebuildIT(Stack stack) {
        this.stack = stack;
        topics = new Topics(stack);
    }

    @Test
    void rebuiltServicesGiveTheSameAnswersAndDoNothingTwice() {
        String request = Stack.withId(fleet("rebuilt", 3), "before");
        topics.publish("muster.requests", null, request, "{\"destroy\": \"late-1\", \"requestId\": \"too-early\"}");
        topics.awaitReplies("too-early", 1);
        stack.apply(fleet("late", 1));
        stack.awaitAll("late", 1, "provisioned");
        stack.awaitAll("rebuilt", 3, "provisioned");
        stack.muster("destroy", "rebuilt-3", "--yes", "--wait").succeeded();
        List<JsonNode> statuses = stack.machines("rebuilt");
        List<JsonNode> history = stack.history("rebuilt-3");
        int published = soon().until(() -> phasesPublished("rebuilt-3"), phases -> phases.contains("destroyed"))
                .size();

        stack.rebuild("request", "provisioner", "status-service");

        assertThat(stack.machines("rebuilt")).isEqualTo(statuses);
        assertThat(stack.history("rebuilt-3")).isEqualTo(history);
        soon().untilAsserted(() ->
                assertThat(phasesPublished("rebuilt-3")).hasSize(published + 1).endsWith("destroyed", "destroyed"));

        topics.publish("muster.requests", null, request);
        topics.awaitReplies("before", 2);
        assertThat(stack.machines("rebuilt")).isEqualTo(statuses);
        assertThat(texts(stack.machines("late"), "/phase")).containsExactly("provisioned");

        stack.musterApply(fleet("afterwards", 1), "--wait").succeeded();
        Set<String> sharedTags =
                new HashSet<>(stack.servers("afterwards").get(0).tags());
        sharedTags.retainAll(stack.servers("late").get(0).tags());
        assertThat(sharedTags).as("the installation's tag").hasSize(1);
        stack.muster("destroy", "--fleet", "rebuilt", "--yes", "--wait").succeeded();
        assertThat(stack.servers("rebuilt")).isEmpty();
    }

    @Test
    void aDatabaseWithUnpublishedRecordsIsDroppedOnlyByForce() {
        stack.sql("classifier", "insert into outbox (topic, headers) values ('nowhere', '{\"values\": {}}')");

        try {
            assertThat(stack.muster("rebuild", "classifier").exited(1).err()).contains("not in Kafka yet", "--force");
            assertThat(stack.sql("classifier", "select topic from outbox")).contains("nowhere");
        } finally {
            stack.muster("rebuild", "classifier", "--force").succeeded();
        }

        assertThat(stack.sql("classifier", "select topic from outbox")).doesNotContain("nowhere");
    }

    @Test
    void aServiceWhoseSchemaIsDroppedUnderItStartsOver() {
        stack.apply(fleet("dropped", 2));
        List<JsonNode> statuses = stack.awaitAll("dropped", 2, "provisioned");

        // The drop can lose a deadlock with the running service.
        stack.processes()
                .restart(
                        "status-service",
                        () -> soon().untilAsserted(() -> stack.sql("status", "drop schema status cascade")));

        soon().untilAsserted(() -> assertThat(stack.machines("dropped")).isEqualTo(statuses));
    }

    @Test
    void aNameThatIsNoServiceIsRefused() {
        assertThat(stack.muster("rebuild", "kafka").exited(1).err()).contains("request-service, status-service");
    }

    private List<String> phasesPublished(String name) {
        return texts(topics.values("muster.status", name), "/phase");
    }
}
