package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** {@code GET /v1/events}. */
@ExtendWith(SharedStack.class)
@Timeout(120)
class EventsIT {
    private final Stack stack;

    EventsIT(Stack stack) {
        this.stack = stack;
    }

    @Test
    void aStreamShowsEveryChangeOfItsMachinesAndOfNoOther() throws Exception {
        try (Stream<String> whole = stack.events(stack.about("/url"), "fleet=streamed");
                Stream<String> building = stack.events(stack.about("/url"), "fleet=streamed&phase=provisioning")) {
            stack.apply(fleet("unstreamed", 1));
            stack.apply(fleet("streamed", 1));

            List<JsonNode> all = untilProvisioned(whole);
            assertThat(texts(all, "/name")).containsOnly("streamed-1");
            assertThat(texts(all, "/version")).isEqualTo(texts(stack.history("streamed-1"), "/version"));
            assertThat(texts(stack.machines("streamed"), "/instanceId"))
                    .containsExactly(all.get(all.size() - 1).path("instanceId").asText());
            assertThat(texts(untilProvisioned(building), "/phase").stream().distinct())
                    .containsExactly("provisioning", "provisioned");
        } finally {
            stack.call("DELETE", "/v1/machines/streamed-1", "");
            stack.call("DELETE", "/v1/machines/unstreamed-1", "");
            stack.awaitAll("streamed", 1, "destroyed");
            stack.awaitAll("unstreamed", 1, "destroyed");
        }
    }

    @Test
    void aStreamNeedsATokenAndAFilterThatMakesSense() {
        assertThat(Stack.callAt(stack.about("/url") + "/v1/events", "GET", "").status())
                .isEqualTo(401);
        assertThat(stack.get("/v1/events?flet=x").body()).contains("did you mean `fleet`?");
        assertThat(stack.get("/v1/events?phase=late").status()).isEqualTo(400);
    }

    private static List<JsonNode> untilProvisioned(Stream<String> lines) {
        List<JsonNode> statuses = new ArrayList<>();
        boolean reached = lines.filter(line -> line.startsWith("data: "))
                .map(line -> Stack.parse(line.substring("data: ".length())))
                .peek(statuses::add)
                .anyMatch(status -> status.path("phase").asText().equals("provisioned"));
        assertThat(reached).isTrue();
        return statuses;
    }
}
