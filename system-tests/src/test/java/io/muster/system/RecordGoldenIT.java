package io.muster.system;

import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.openstack.control.OpenStackSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Records this release's {@link GoldenSet}. {@code system-tests/record-golden} runs it. */
@Tag("golden")
class RecordGoldenIT {
    private static final String CREATE = "nova.createServer";
    private static final int HELD = 8;

    private Stack stack;
    private Clouds clouds;

    @Test
    void aStackLivesThroughEveryKindOfEventAndIsSaved() throws Exception {
        stack = GoldenSet.newStack();
        ObjectNode answers = JsonNodeFactory.instance.objectNode();
        try (Stack running = stack) {
            running.up();
            clouds = new Clouds(stack);
            new GoldenLives(stack, clouds).live();
            provisionChangeAndDestroy();
            meetFailures();
            meetAQuota();
            leaveWorkUndone();

            assertThat(eventTypes())
                    .isSubsetOf(new Topics(stack)
                            .read("muster.events").stream()
                                    .map(record -> Stack.parse(record.value())
                                            .path("type")
                                            .asText())
                                    .collect(toSet()));
            List<String> paths = new ArrayList<>(
                    List.of("/v1/holds", "/v1/pools", "/v1/volumes", "/v1/audit?fleet=" + GoldenLives.FLEET));
            for (String fleet : List.of("golden", GoldenLives.FLEET)) {
                paths.add("/v1/machines?fleet=" + fleet);
                texts(stack.machines(fleet), "/name").forEach(name -> paths.add("/v1/machines/" + name + "/history"));
            }
            paths.forEach(path -> answers.set(path, stack.get(path).json()));
        }
        String version = stack.muster("--version").succeeded().out().strip().replaceAll("^muster |-SNAPSHOT$", "");
        new GoldenSet(GoldenSet.ALL.resolve(version)).save(stack, answers);
    }

    private void provisionChangeAndDestroy() {
        Clouds.NAMES.forEach(cloud -> apply(cloud, "name: " + cloud));
        apply("aws", "name: gone");
        stack.awaitAll("golden", 5, "provisioned");

        apply("aws", "name: aws, labels: {team: shop}");
        String again = Clouds.entry("openstack", "fleet: golden, name: openstack");
        assertThat(stack.call("POST", "/v1/machines?replace=openstack", again).status())
                .isEqualTo(202);
        soon().until(() ->
                Collections.frequency(texts(stack.history("openstack"), "/type"), "ProvisionSucceeded") == 2);
        stack.muster("destroy", "gone", "--yes", "--wait").succeeded();
        soon().until(() -> texts(stack.history("aws"), "/type").contains("DriftObserved"));
    }

    private void meetFailures() {
        clouds.openStack.inject(
                Fault.once(
                        CREATE,
                        new Effect.Answer(
                                400,
                                "{\"badRequest\": {\"code\": 400, \"message\": \"Flavor's disk is too small for requested image.\"}}")));
        applyPlain("name: failed, userData: unlike any that was built");
        stack.awaitPhase("failed", "failed");

        clouds.aws.inject(Fault.once("ec2.RunInstances", new Effect.LoseReply()));
        apply("aws", "name: unanswered");
        stack.awaitPhase("unanswered", "provisioned");

        clouds.maas.perform(new MaasAct.SetStatus("node20", "Deployed"));
        Topics topics = new Topics(stack);
        topics.publish(
                "muster.requests",
                null,
                "{requestId: through-kafka, fleet: golden, name: skipped, account: sim-maas, image: noble, whenBusy: skip, maas: {hostname: node20}}",
                "{requestId: too-early, destroy: waiting}");
        topics.awaitReplies("too-early", 1);
        stack.awaitPhase("skipped", "skipped");
    }

    /** With one create at a time, some join the hold without a call, and some queue when it ends. */
    private void meetAQuota() {
        stack.write(
                "simulator/accounts.yaml",
                stack.read("simulator/accounts.yaml")
                                .replace("  sim-openstack:\n", "  sim-openstack:\n    concurrency: 1\n")
                        + "\n");
        clouds.openStack.set(OpenStackSettings.INSTANCES, 1);
        applyPlain("name: held-1");
        stack.awaitPhase("held-1", "suspended");
        stack.muster("retry", "held-1").succeeded();
        applyPlain("name: held, count: " + HELD);
        List<String> held =
                IntStream.rangeClosed(1, HELD).mapToObj(n -> "held-" + n).toList();
        held.forEach(name -> stack.awaitPhase(name, "suspended"));
        clouds.openStack.set(OpenStackSettings.INSTANCES, 1 + held.size());
        held.forEach(name -> stack.awaitPhase(name, "provisioned"));
    }

    private void leaveWorkUndone() {
        applyPlain("name: waiting, userData: " + GoldenSet.USER_DATA);
        stack.awaitPhase("waiting", "suspended");
        stack.muster("pause", "sim-maas").succeeded();

        Duration usual = clouds.azure.get(AzureSettings.BUILD_TIME);
        clouds.azure.set(AzureSettings.BUILD_TIME, Duration.ofMinutes(5));
        assertThat(stack.apply(Clouds.entry("azure", "fleet: unfinished, name: building"))
                        .status())
                .isEqualTo(202);
        soon().until(() -> texts(stack.history("building"), "/type").contains("InstanceCreated"));
        clouds.azure.set(AzureSettings.BUILD_TIME, usual);
    }

    private void apply(String cloud, String keys) {
        assertThat(stack.apply(Clouds.entry(cloud, "fleet: golden, " + keys)).status())
                .isEqualTo(202);
    }

    private void applyPlain(String keys) {
        String entry = "{fleet: golden, %s, account: sim-openstack, image: base, size: small, network: private}";
        assertThat(stack.apply(entry.formatted(keys)).status()).isEqualTo(202);
    }

    private static List<String> eventTypes() {
        List<String> types = new ClassFileImporter()
                .importPath(Program.CHECKOUT.resolve("core/target/classes/io/muster/core/event")).stream()
                        .filter(type -> type.isRecord() && type.isAssignableTo("io.muster.core.event.Fact"))
                        .map(JavaClass::getSimpleName)
                        .toList();
        assertThat(types).contains("ProvisionRequested");
        return types;
    }
}
