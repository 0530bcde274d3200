package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A notice's way from the listing to a webhook. What takes longer, such as its end, is in {@link NoticesRestartIT}. */
@ExtendWith(SharedStack.class)
class NoticesIT {
    @Test
    void failedMachinesAndABrakedPoolAreEachToldOnceToTheRuleOfTheirFleet(Stack stack) throws Exception {
        SamplePool pool = new SamplePool(stack, "told-pool");
        try (LoopbackWebhooks hooks = new LoopbackWebhooks()) {
            stack.write("hook-secret", LoopbackWebhooks.SECRET + "\n");
            stack.write(
                    "notify.yaml",
                    "notify:\n"
                            + hooks.rule(
                                    "machines", "when: [held, failed, braked], fleets: told, secretFile: hook-secret")
                            + hooks.rule("pools", "when: braked, fleets: 'told*'"));
            stack.apply(fleet("told", 3).replace("base", "no-such-image"));
            stack.apply(pool.file(1, "no-such-image"));

            soon().until(() ->
                    !hooks.taken("machines").isEmpty() && !hooks.taken("pools").isEmpty());

            assertThat(hooks.summaries("machines")).containsExactly("failed firing 3");
            JsonNode failed = hooks.taken("machines").get(0);
            assertThat(failed.path("text").asText())
                    .contains("3 machines", "told-1", "no-such-image")
                    .doesNotContain("told-pool");
            assertThat(failed.at("/error/category").asText()).isEqualTo("missing");
            hooks.posts("machines").get(0).assertSigned();
            assertThat(Stack.texts(hooks.taken("pools"), "/pool")).containsExactly("told-pool");
            assertThat(hooks.posts("pools").get(0).headers()).doesNotContainKey("webhook-signature");
            soon().until(() ->
                    Scrape.of(stack, Service.REQUEST).sum("muster_notice_deliveries_total", "result=delivered") == 2);
        } finally {
            Files.deleteIfExists(stack.home.resolve("notify.yaml"));
            stack.call("DELETE", "/v1/machines?fleet=told", "");
            pool.destroyFleet();
            stack.awaitAll("told", 3, "destroyed");
        }
    }
}
