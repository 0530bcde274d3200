package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.system.LoopbackWebhooks.Mode;
import io.muster.system.LoopbackWebhooks.Post;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Notices with two replicas, while webhooks are dead, request-service is killed and status-service is rebuilt. */
@Tag("crash")
@OwnStack
class NoticesRestartIT {
    private static final int MACHINES = 500;

    @AutoClose
    private final LoopbackWebhooks hooks = new LoopbackWebhooks();

    @AutoClose
    private final Stack stack = Stack.start("--replicas", "2");

    private final CloudControl<OpenStackLedger, OpenStackAct> cloud =
            stack.simulator().openStack();

    NoticesRestartIT() throws IOException {}

    @Test
    void oneQuotaHoldOf500MachinesSendsOneNoticeAndOneWhenItEnds() throws Exception {
        String rules = hooks.rule("chat", "when: [held, failed], secretFile: hook-secret")
                + hooks.rule("slow", "when: held")
                + hooks.rule("other", "when: [held, account-failing], fleets: other")
                + hooks.rule("zones", "when: held, fleets: zoned")
                + hooks.rule("failures", "when: failed, fleets: failing")
                + hooks.rule("brakes", "when: braked")
                + hooks.rule("accounts", "when: account-failing, fleets: big");
        hooks.set("chat", Mode.DROPS_THE_CONNECTION);
        hooks.set("slow", Mode.NEVER_ANSWERS);
        stack.write("hook-secret", LoopbackWebhooks.SECRET);
        stack.write("notify.yaml", "notify:\n" + rules);
        cloud.configure(OpenStackSettings.unlimitedQuotas());
        cloud.set(OpenStackSettings.CORES, 0);
        assertThat(stack.apply(fleet("big", MACHINES)).status()).isEqualTo(202);
        stack.awaitAll("big", MACHINES, "suspended");
        soon().until(() ->
                hooks.posts("chat").size() > 1 && !hooks.posts("slow").isEmpty());

        List.of("request-service", "request-service-2").forEach(stack.processes()::kill);
        hooks.set("chat", Mode.TAKES);
        stack.write("notify.yaml", "notify:\n" + hooks.rule("added", "when: held, fleets: 'b*'") + rules);
        patiently()
                .until(() ->
                        !hooks.taken("chat").isEmpty() && !hooks.taken("added").isEmpty());
        stack.rebuild("status-service");
        awaitLooksFor(Duration.ofSeconds(15));
        assertThat(hooks.summaries("added")).containsExactly("held firing 500");

        cloud.configure(OpenStackSettings.unlimitedQuotas());
        patiently()
                .until(() ->
                        hooks.taken("chat").size() > 1 && hooks.taken("added").size() > 1);
        stack.awaitAll("big", MACHINES, "provisioned");
        assertThat(stack.servers("big")).hasSize(MACHINES);
        assertTheSlowWebhookGetsItsPairInOrder();
        assertAFailingAccountIsTold();

        assertOnePair("chat");
        assertOnePair("added");
        assertThat(hooks.posts("other")).isEmpty();
        for (Post post : hooks.posts("chat")) {
            post.assertSigned();
        }
        assertTwoFullZonesAreOneTrouble();
        assertFailuresAndABrakeAreTold();
        assertANoticeIsGivenUpAfterADay();
        assertNoSecretIsKept();
    }

    private void assertTwoFullZonesAreOneTrouble() {
        hooks.set("slow", Mode.DROPS_THE_CONNECTION);
        cloud.set(OpenStackSettings.FULL_ZONES, List.of("az1", "az2"));
        stack.apply(fleet("zoned", 6, "\"zone\": [\"az1\", \"az2\"]"));
        stack.awaitAll("zoned", 6, "suspended");
        soon().until(() -> !hooks.taken("zones").isEmpty());
        cloud.set(OpenStackSettings.FULL_ZONES, List.of());
        stack.destroyFleet("zoned");
        soon().until(() -> hooks.taken("zones").size() > 1);
        assertThat(Stack.texts(hooks.taken("zones"), "/state")).containsExactly("firing", "resolved");
        assertThat(hooks.summaries("zones")).endsWith("held resolved 6");
    }

    private void assertFailuresAndABrakeAreTold() {
        SamplePool pool = new SamplePool(stack, "braking");
        stack.apply(fleet("failing", 3).replace("base", "no-such-image"));
        stack.apply(pool.file(1, "no-such-image"));
        soon().until(() ->
                !hooks.taken("failures").isEmpty() && !hooks.taken("brakes").isEmpty());
        stack.destroyFleet("failing");
        pool.destroyFleet();
        soon().until(() ->
                hooks.taken("failures").size() > 1 && hooks.taken("brakes").size() > 1);
        assertThat(Stack.texts(hooks.taken("failures"), "/state")).containsExactly("firing", "resolved");
        assertThat(hooks.summaries("failures")).endsWith("failed resolved 3");
        assertThat(Stack.texts(hooks.taken("brakes"), "/state")).containsExactly("firing", "resolved");
        assertThat(Stack.texts(hooks.taken("brakes"), "/pool")).containsOnly("braking");
    }

    private void assertANoticeIsGivenUpAfterADay() {
        assertThat(stack.sql("request", "update notice set made_at = now() - interval '25 hours' returning id"))
                .isNotEmpty();
        soon().until(() -> stack.sql("request", "select id from notice").isEmpty());
    }

    private void assertTheSlowWebhookGetsItsPairInOrder() {
        soon().until(() -> stack.sql("request", "select id from notice").size() == 2);
        assertThat(hooks.posts("slow")).allMatch(post -> post.body().contains("\"firing\""));
        hooks.set("slow", Mode.TAKES);
        patiently().until(() -> hooks.taken("slow").size() > 1);
        assertOnePair("slow");
    }

    private void assertAFailingAccountIsTold() {
        String clouds = stack.read("simulator/clouds.yaml");
        stack.write("simulator/clouds.yaml", clouds.replace(cloud.get(OpenStackSettings.PASSWORD), "wrong"));
        soon().until(() -> !hooks.taken("accounts").isEmpty());
        stack.write("simulator/clouds.yaml", clouds);
        soon().until(() -> hooks.taken("accounts").size() > 1);
        assertThat(hooks.summaries("accounts"))
                .containsExactly("account-failing firing 500", "account-failing resolved 500");
        assertThat(hooks.taken("accounts").get(0).at("/error/category").asText())
                .isEqualTo("credentials");
    }

    private void assertOnePair(String webhook) {
        assertThat(Stack.texts(hooks.taken(webhook), "/state")).containsExactly("firing", "resolved");
        assertThat(Stack.texts(hooks.taken(webhook), "/trouble")).containsOnly("sim-openstack/quota/cores");
        assertThat(hooks.summaries(webhook)).endsWith("held resolved 500");
        assertThat(hooks.posts(webhook).stream().map(Post::id).distinct())
                .as("the ids of all tries")
                .hasSize(2);
    }

    private void assertNoSecretIsKept() throws Exception {
        Haystack haystack = new Haystack();
        haystack.gather(stack);
        assertThat(haystack.placesOf("since the webhook of the rule on line")).isNotEmpty();
        assertThat(haystack.placesOf(LoopbackWebhooks.TOKEN)).isEmpty();
        assertThat(haystack.placesOf(LoopbackWebhooks.SECRET)).isEmpty();
        assertThat(haystack.placesOf("were not delivered within 1d")).isNotEmpty();
    }

    /** Long enough for a trouble that status-service had wrongly left out to be resolved. */
    private void awaitLooksFor(Duration time) {
        String later = "select rule from notice_rule where looked_at > '"
                + Instant.now().plus(time) + "'";
        soon().until(() -> !stack.sql("request", later).isEmpty());
    }

    /** Longer than the longest wait between two tries. */
    private static ConditionFactory patiently() {
        return soon().atMost(Duration.ofMinutes(6));
    }
}
