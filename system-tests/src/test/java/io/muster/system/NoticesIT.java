package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A notice's way from the listing to a webhook. What takes longer, such as its end, is in {@link NoticesRestartIT}. */
@ExtendWith(SharedStack.class)
class NoticesIT {
    @Test
    void aHoldIsToldOnceAndSignedWithOnlyTheRulesFleet(Stack stack) throws Exception {
        var cloud = stack.simulator().openStack();
        int cores = cloud.get(OpenStackSettings.CORES);
        try (LoopbackWebhooks hooks = new LoopbackWebhooks()) {
            stack.write("hook-secret", LoopbackWebhooks.SECRET + "\n");
            stack.write(
                    "notify.yaml",
                    "notify:\n" + hooks.rule("chat", "when: held, fleets: told, secretFile: hook-secret"));
            cloud.set(OpenStackSettings.CORES, 0);
            stack.apply(fleet("told", 3));
            stack.apply(fleet("untold", 1));

            soon().until(() ->
                    Scrape.of(stack, Service.REQUEST).sum("muster_notice_deliveries_total", "result=delivered") > 0);

            assertThat(hooks.summaries("chat")).containsExactly("held firing 3");
            JsonNode notice = hooks.taken("chat").get(0);
            assertThat(notice.toString()).contains("told-1").doesNotContain("untold");
            assertThat(notice.at("/error/category").asText()).isEqualTo("quota");
            hooks.posts("chat").get(0).assertSigned();
        } finally {
            Files.deleteIfExists(stack.home.resolve("notify.yaml"));
            stack.destroyFleet("told");
            stack.destroyFleet("untold");
            cloud.set(OpenStackSettings.CORES, cores);
        }
        stack.awaitAll("told", 3, "destroyed");
        stack.awaitAll("untold", 1, "destroyed");
    }
}
