package io.muster.system;

import static io.muster.system.Stack.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.aws.Aws;
import io.muster.simulator.azure.Azure;
import io.muster.simulator.control.CloudKind;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.openstack.OpenStack;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Plants secrets, has every cloud quote them, and then looks for them everywhere. */
@ExtendWith(SharedStack.class)
class SecretsIT {
    private static final String KEY = "k3y-7f3a9c51e8d24b60";
    private static final String PASSWORD = "Pw-4d9e1b7c-Qz83xT";
    private static final String REFUSED = "r3fused-91c4e7a05d";

    /** Planted where everybody may read it, to show that each place is really searched. */
    private static final String LABEL = "l4bel-62b8d0f3a7c9";

    private static final String LINE = "export API_KEY=" + KEY;
    private static final String USER_DATA = "#!/bin/sh\n" + LINE + "\n./join --quietly\n";

    private record Cloud(CloudKind<?, ?> kind, String create, String keys, String credential, String errorForm) {}

    private static final Map<String, Cloud> CLOUDS = Map.of(
            "openstack",
            new Cloud(
                    OpenStack.KIND,
                    "nova.createServer",
                    "image: base, size: small, network: private",
                    "simulated-password",
                    "{\"badRequest\": {\"code\": 400, \"message\": \"%s\"}}"),
            "aws",
            new Cloud(
                    Aws.KIND,
                    "ec2.RunInstances",
                    "image: base, size: t3.small",
                    "secret-of-sim",
                    "<Response><Errors><Error><Code>InvalidParameterValue</Code><Message>%s</Message></Error></Errors></Response>"),
            "azure",
            new Cloud(
                    Azure.KIND,
                    "compute.putVm",
                    "image: 'MicrosoftWindowsServer:WindowsServer:2022-datacenter-g2:latest', size: Standard_B2s, network: private, azure: {os: windows, adminPassword: "
                            + PASSWORD + "}",
                    "simulated-client-secret",
                    "{\"error\": {\"code\": \"InvalidParameter\", \"message\": \"%s\"}}"),
            "maas",
            new Cloud(Maas.KIND, "maas.deploy", "image: noble", "simulated-token-secret", "%s"));

    private final Stack stack;
    private final Haystack haystack = new Haystack();

    SecretsIT(Stack stack) {
        this.stack = stack;
    }

    @Test
    void noSecretIsFoundOutsideTheRequestThatBroughtIt() throws Exception {
        provokeEchoes("hush", cloud -> new Effect.Answer(400, cloud.errorForm().formatted(echo(cloud))));
        provokeEchoes("whisper", cloud -> new Effect.FailBuild(echo(cloud)));
        sendBadRequests();
        haystack.gather(stack, "hush", "whisper");

        assertThat(haystack.placesOf(LABEL))
                .contains(
                        "topic muster.events",
                        "topic muster.status",
                        "table request.journal",
                        "table provisioner.journal",
                        "table classifier.journal",
                        "table status.journal",
                        "status");
        assertThat(haystack.placesOf("to the dead letters")).contains("log request-service.log");
        assertThat(haystack.placesOf("muster_cloud_calls")).contains("metrics");
        assertThat(haystack.placesOf(REFUSED))
                .containsExactlyInAnyOrder("topic muster.requests", "topic muster.dead-letters");
        List<String> secrets = new ArrayList<>(List.of(
                KEY, PASSWORD, stack.read("token"), stack.read("secrets/key"), stack.read("secrets/request.password")));
        CLOUDS.values().forEach(cloud -> secrets.add(cloud.credential()));
        assertThat(secrets)
                .allSatisfy(secret -> assertThat(haystack.placesOf(secret)).isEmpty());
    }

    @Test
    void theSearchFindsASecretAnywhereInBase64() {
        for (String lead : List.of("a", "ab", "abc")) {
            haystack.add(lead, Base64.getEncoder().encodeToString((lead + KEY + "z").getBytes(UTF_8)));
        }

        assertThat(haystack.placesOf(KEY)).containsExactlyInAnyOrder("a", "ab", "abc");
    }

    private static String echo(Cloud cloud) {
        return "Echo: " + Base64.getEncoder().encodeToString(USER_DATA.getBytes(UTF_8)) + ", at line 2 (" + LINE + ")"
                + (cloud.kind().equals(Azure.KIND) ? " with " + PASSWORD : "");
    }

    /** One machine in each cloud, whose create has this effect. They are destroyed once history shows each echo. */
    private void provokeEchoes(String fleet, Function<Cloud, Effect> effect) {
        StringBuilder file = new StringBuilder("fleet: " + fleet + "\nmachines:\n");
        CLOUDS.forEach((name, cloud) -> {
            stack.simulator().control(cloud.kind()).inject(Fault.once(cloud.create(), effect.apply(cloud)));
            file.append("- {name: %s-%s, account: sim-%2$s, %s, labels: {mark: %s}, userData: \"%s\"}\n"
                    .formatted(fleet, name, cloud.keys(), LABEL, USER_DATA.replace("\n", "\\n")));
        });
        haystack.add("a plan", stack.call("POST", "/v1/plans", file.toString()).body());
        Stack.Answer answer = stack.apply(file.toString(), "Idempotency-Key", "secrets-" + fleet);
        assertThat(answer.status()).as(answer.body()).isEqualTo(202);
        haystack.add("a reply", answer.body());
        for (String cloud : CLOUDS.keySet()) {
            soon().untilAsserted(() ->
                    assertThat(stack.history(fleet + "-" + cloud).toString()).contains("at line 2 ("));
        }
        haystack.add("status", stack.machines(fleet) + stack.get("/v1/holds").body());
        stack.destroyFleet(fleet);
        stack.awaitAll(fleet, CLOUDS.size(), "destroyed");
    }

    private void sendBadRequests() {
        String start = "name: refused\nimage: base\nsize: small\n";
        List<String> requests = Stream.of(
                        "account: nowhere\nuserData: %s",
                        "account: sim-openstack\nuserData: \"%s",
                        "account: sim-openstack\nuserData: %s: a: b",
                        "account: sim-openstack\nuserData: [%s]",
                        "account: sim-openstack\nuserData: *%s",
                        "account: sim-openstack\nuserData: !%s x",
                        "account: sim-openstack\nuserData: {%1$s: 1, %1$s: 2}",
                        "account: sim-openstack\nuserdata: %s",
                        "account: sim-openstack\nuserData: %1$s\nuserData: %1$s",
                        "account: sim-azure\nazure: {os: windows, adminPassword: %s, adminUser: 7 7}",
                        "account: sim-azure\nazure: {os: windows, adminPassword: [%s]}")
                .map(rest -> start + rest.formatted(REFUSED))
                .toList();
        for (String request : requests) {
            Stack.Answer answer = stack.apply(request);
            assertThat(answer.status()).as(request).isEqualTo(400);
            haystack.add("the refusal of " + request.replace(REFUSED, "…"), answer.body());
        }
        haystack.add(
                "a 401",
                Stack.callAt(stack.about("/url") + "/v1/holds", "GET", "", "Authorization", "Bearer " + REFUSED)
                        .body());
        Topics topics = new Topics(stack);
        topics.publish("muster.requests", null, requests.toArray(String[]::new));
        topics.publish("muster.requests", null, "{\"requestId\": \"last-secret\", \"retry\": \"nobody\"}");
        topics.awaitReplies("last-secret", 1);
        haystack.add(
                "a replay",
                stack.call("POST", "/v1/replays", "{\"deadLetters\": true, \"dryRun\": true}")
                        .body());
    }
}
