package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.muster.core.api.AppliedSpec;
import io.muster.core.api.AuditEntry;
import io.muster.core.api.ConsoleOutput;
import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Plan;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Reply;
import io.muster.core.api.Unmanaged;
import io.muster.core.api.VolumeStatus;
import io.muster.core.event.Fact;
import io.muster.core.lifecycle.Marker;
import io.muster.core.spec.ReadyUrls;
import io.muster.core.spec.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The OpenAPI and AsyncAPI documents against real traffic, and the example program. */
@ExtendWith(SharedStack.class)
class ContractIT {
    private static final List<String> INTERNAL_TOPICS =
            List.of("muster.plan-questions", "muster.plan-answers", "muster.snapshots");
    private static final Pattern PLAIN_ROUTE = Pattern.compile("\\.(\\w+)\\(\"(/v1[^\"]*)\"\\)\\s*\\.\\w*[hH]andler");
    private static final List<String> ASKING_CLOUDS = List.of(
            "GET /v1/machines/{name}/logs", "GET /v1/accounts/{name}/unmanaged", "DELETE /v1/volumes/{machine}/{name}");
    private static final String FLEET = """
            {"requestId": "paper-1", "fleet": "paper", "machines": [
              {"name": "paper-good", "account": "sim-openstack", "image": "base", "size": "small", "network": "private",
               "zone": "az1", "sshKey": "ops", "diskGb": 20, "diskType": "ssd", "volumes": [{"sizeGb": 1, "type": "ssd"}],
               "publicIp": true, "userData": "#cloud-config", "labels": {"team": "shop"}, "giveUpAfter": "1h",
               "ttl": "9d", "priority": 3, "ready": {"signal": true}},
              {"name": "paper-huge", "account": "sim-openstack", "image": "base", "size": "small", "network": "private",
               "volumes": [{"sizeGb": 60000}, {"sizeGb": 60000}]},
              {"name": "paper-lost", "account": "sim-openstack", "image": "nonesuch", "size": "small", "network": "private"}]}""";

    private final Contract contract = new Contract();
    private final Stack stack;
    private final Topics topics;

    ContractIT(Stack stack) {
        this.stack = stack;
        topics = new Topics(stack);
    }

    @Test
    void theDocumentsAreServedAsTheyStandInTheRepository() throws IOException {
        assertThat(Contract.parse(stack.get("/q/openapi").body())).isEqualTo(Contract.document(Contract.OPENAPI));
        for (String name : List.of(Contract.OPENAPI, Contract.ASYNCAPI, Contract.FLEET)) {
            assertThat(Contract.parse(stack.get("/q/" + name).body())).as(name).isEqualTo(Contract.document(name));
        }
    }

    @Test
    void everyRouteAndTopicIsDocumentedAndNoOther() throws Exception {
        assertThat(contract.operations()).containsExactlyInAnyOrderElementsOf(routes());
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", stack.about("/kafka")))) {
            assertThat(admin.listTopics().names().get(1, TimeUnit.MINUTES))
                    .filteredOn(topic ->
                            !INTERNAL_TOPICS.contains(topic) && !topic.matches("muster\\.(requests|replies)\\..+"))
                    .containsExactlyInAnyOrderElementsOf(contract.topics());
        }
    }

    @Test
    void realRepliesAndRecordsAreAsDocumented() throws Exception {
        try (Stream<String> lines = stack.events(stack.about("/url"), "fleet=paper")) {
            call(200, "POST", "/v1/plans", FLEET);
            topics.publish(
                    "muster.requests",
                    "paper-requests",
                    FLEET,
                    "{\"retry\": \"paper-nobody\", \"requestId\": \"paper-2\"}");
            String event = CompletableFuture.supplyAsync(() -> lines.filter(line -> line.startsWith("data:"))
                            .findFirst()
                            .orElseThrow())
                    .get(1, TimeUnit.MINUTES);
            contract.check(
                    "GET",
                    "/v1/events?fleet=paper",
                    new Stack.Answer(200, "text/event-stream", event.substring("data:".length())));
        }
        soon().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(texts(stack.machines("paper"), "/phase"))
                        .containsExactly("provisioned", "suspended", "failed"));
        read();
        beRefused();
        command();
        write();
        stack.awaitAll("paper", 3, "destroyed");

        keepAPool();
        assertThat(stack.servers("paper")).isEmpty();
        assertThat(Stream.concat(contract.succeeded().stream(), ASKING_CLOUDS.stream()))
                .containsExactlyInAnyOrderElementsOf(contract.operations());
        for (String topic : contract.topics()) {
            assertThat(topics.read(topic))
                    .as(topic)
                    .filteredOn(record -> topic.equals("muster.audit")
                            || String.valueOf(record.key()).matches("(/pools/)?paper-.*|sim-.*"))
                    .isNotEmpty()
                    .allSatisfy(contract::check);
        }
    }

    @Test
    void whatComesOfAskingACloudIsAsDocumented() {
        stack.apply(fleet("inked", 1, "\"volumes\": [{\"name\": \"data\", \"sizeGb\": 1, \"keep\": true}]"));
        stack.awaitAll("inked", 1, "provisioned");
        call(200, "GET", "/v1/machines/inked-1/logs", "");
        call(200, "GET", "/v1/accounts/sim-openstack/unmanaged", "");
        call(202, "DELETE", "/v1/machines/inked-1", "");
        stack.awaitAll("inked", 1, "destroyed");

        assertThat(call(200, "GET", "/v1/volumes?name=inked-1", "").path("volumes"))
                .hasSize(1);
        call(202, "DELETE", "/v1/volumes/inked-1/data", "");
        soon().until(() ->
                call(200, "GET", "/v1/volumes?fleet=inked", "").path("volumes").isEmpty());
        assertThat(contract.succeeded()).containsAll(ASKING_CLOUDS);
    }

    @Test
    void everyFieldAndValueOfRepliesAndEventsIsDocumented() {
        DocumentedTypes types = new DocumentedTypes();
        List<Class<?>> facts = Stream.of(Fact.class.getPermittedSubclasses())
                .flatMap(kind -> Stream.of(kind.getPermittedSubclasses()))
                .toList();
        Map<String, Class<?>> replies = Map.of(
                "Reply",
                Reply.class,
                "Machines",
                MachineStatus.Page.class,
                "History",
                HistoryEntry.Page.class,
                "Audit",
                AuditEntry.Page.class,
                "Plan",
                Plan.class,
                "Pools",
                PoolStatus.Page.class,
                "Specs",
                AppliedSpec.Page.class,
                "Volumes",
                VolumeStatus.Page.class,
                "Unmanaged",
                Unmanaged.Page.class,
                "ConsoleOutput",
                ConsoleOutput.class);

        assertThat(Stream.concat(
                                replies.entrySet().stream()
                                        .map(each ->
                                                types.undocumented(each.getValue(), Contract.OPENAPI, each.getKey())),
                                facts.stream()
                                        .map(fact -> types.undocumented(fact, Contract.ASYNCAPI, fact.getSimpleName())))
                        .flatMap(List::stream))
                .isEmpty();
        assertThat(texts(
                        Contract.document(Contract.ASYNCAPI).at("/components/schemas/Event/oneOf"),
                        "/properties/type/const"))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(facts.stream(), Stream.of(Marker.class.getPermittedSubclasses()))
                                .map(Class::getSimpleName)
                                .toList());
        assertThat(types.undocumented(MachineStatus.class, Contract.OPENAPI, "Receipt"))
                .contains("Receipt.phase");
    }

    @Test
    void whatIsNotDocumentedFailsTheCheck() {
        ObjectNode accounts = (ObjectNode) stack.get("/v1/accounts").json();
        ((ObjectNode) accounts.at("/accounts/0")).put("novelty", 1);

        assertThatThrownBy(() -> contract.check(
                        "GET", "/v1/accounts", new Stack.Answer(200, "application/json", accounts.toString())))
                .hasMessageContaining("property 'novelty' is not defined");
        assertThatThrownBy(() -> contract.check("GET", "/v1/accounts", new Stack.Answer(418, "application/json", "{}")))
                .hasMessageContaining("is documented");
        assertThatThrownBy(() -> contract.check("PUT", "/v1/accounts", new Stack.Answer(200, "application/json", "{}")))
                .hasMessageContaining("is not documented");
    }

    @Test
    void theExampleProgramWaitsForItsMachines() {
        Program.Result result = stack.runExample(
                        "Provision.java",
                        Program.CHECKOUT.resolve("examples/request.json").toString())
                .succeeded();

        assertThat(stack.servers("api")).hasSize(2);
        assertThat(result.out().lines())
                .containsExactlyElementsOf(stack.machines("api-example").stream()
                        .map(status -> status.path("name").asText() + " provisioned "
                                + status.path("privateAddress").asText())
                        .toList());
        call(202, "DELETE", "/v1/machines?fleet=api-example", "");
        stack.awaitAll("api-example", 2, "destroyed");
    }

    private void read() {
        String next = call(200, "GET", "/v1/machines?fleet=paper&account=sim-openstack&limit=1", "")
                .path("next")
                .asText();
        call(200, "GET", "/v1/machines?fleet=paper&cursor=" + next, "");
        call(200, "GET", "/v1/machines?name=paper-good&phase=provisioned&label=team%3Dshop", "");
        String hold = "sim-openstack/quota/gigabytes";
        call(200, "GET", "/v1/machines/paper-huge", "");
        call(200, "GET", "/v1/machines?hold=" + hold, "");
        call(200, "GET", "/v1/machines/paper-huge/history?limit=100", "");
        soon().until(() -> !call(200, "GET", "/v1/holds", "").path("holds").isEmpty());
        call(200, "GET", "/v1/accounts", "");
        contract.check("GET", "/v1/backup", stack.get("/v1/backup"));
        call(200, "GET", "/v1/audit?fleet=paper&actor=token&since=1h", "");
        call(200, "GET", "/v1/specs?fleet=paper&limit=2", "");
        call(200, "GET", "/v1/volumes?fleet=paper&account=sim-openstack&limit=2", "");
        call(
                200,
                "POST",
                "/v1/plans?replace=paper-good&prune=true",
                FLEET.replace("paper-lost", "paper-new").replace("shop", "bank"));
        call(200, "POST", "/v1/replays", "{\"category\": \"missing\", \"dryRun\": true}");
        call(200, "POST", "/v1/replays", "{\"deadLetters\": true, \"since\": \"5m\", \"dryRun\": true}");
    }

    private void beRefused() {
        call(400, "POST", "/v1/machines", "{\"name\": \"paper-bad\"}");
        call(400, "GET", "/v1/machines?phase=none", "");
        call(404, "GET", "/v1/machines/paper-nobody", "");
        call(404, "POST", "/v1/accounts/nobody/pause", "");
        call(409, "DELETE", "/v1/machines/paper-good?uid=another", "");
        call(409, "GET", "/v1/machines/paper-lost/logs", "");
        call(404, "POST", "/v1/ready/paper-good/wrong", "");
        contract.check(
                "POST",
                "/v1/machines/paper-good/stop",
                stack.call("POST", "/v1/machines/paper-good/stop", "", "If-Match", "\"9\""));
        call(422, "POST", "/v1/machines", FLEET.replace("1h", "2h"));
        contract.check("GET", "/v1/holds", Stack.callAt(stack.about("/url") + "/v1/holds", "GET", ""));
    }

    private void command() {
        String uid = call(200, "GET", "/v1/machines/paper-good", "").path("uid").asText();
        call(204, "POST", ReadyUrls.of("", new Vault(stack.read("secrets/key")), "paper-good", uid), "");
        call(202, "POST", "/v1/machines/paper-good/ready", "{\"ready\": false}");
        call(202, "POST", "/v1/machines/paper-good/extend?uid=" + uid, "{\"by\": \"2h\"}");
        for (String verb : List.of("reboot", "stop", "start")) {
            call(202, "POST", "/v1/machines/paper-good/" + verb, "");
        }
        call(202, "POST", "/v1/machines", fleet("paper-left", 1).replace("base", "nonesuch"));
        call(202, "POST", "/v1/machines/paper-left-1/forget?force=true", "");
        stack.awaitAll("paper-left", 1, "forgotten");

        String[] requests = Stream.concat(
                        Stream.of("stop", "start", "reboot", "ready", "notReady", "forget")
                                .map(verb -> "{\"" + verb + "\": \"paper-nobody\"}"),
                        Stream.of(
                                "{\"extend\": \"paper-nobody\", \"by\": \"2h\"}",
                                "{\"destroyVolume\": \"paper-nobody/data\"}",
                                "{\"scale\": \"paper-nobody\", \"count\": 2}",
                                "{\"rollout\": \"paper-nobody\", \"action\": \"undo\"}",
                                "{\"destroyPool\": \"paper-nobody\"}",
                                """
                                {"fleet": "paper-bare", "prune": true, "defaults": {"account": "sim-openstack"},
                                 "machines": [{"name": "paper-none", "count": 0, "image": "base", "size": "small"}]}"""))
                .map(request -> Stack.withId(request, "paper-" + request.hashCode()))
                .toArray(String[]::new);
        topics.publish("muster.requests", "paper-commands", requests);
    }

    private void write() {
        call(200, "POST", "/v1/accounts/sim-maas/pause", "");
        call(200, "POST", "/v1/accounts/sim-maas/resume", "");
        call(202, "POST", "/v1/machines/paper-good/retry", "");
        call(202, "POST", "/v1/machines/paper-huge/retry", "");
        call(202, "POST", "/v1/replays", "{\"account\": \"sim-maas\", \"since\": \"2999-01-01\"}");
        call(
                202,
                "POST",
                "/v1/machines?replace=paper-lost",
                FLEET.replace("paper-1", "paper-3").replace("shop", "bank"));
        call(200, "DELETE", "/v1/machines/paper-huge?dryRun=true", "");
        assertThat(stack.status("paper-huge").path("phase").asText()).doesNotStartWith("destroy");
        call(202, "DELETE", "/v1/machines/paper-huge", "");
        call(202, "DELETE", "/v1/machines?fleet=paper", "");
    }

    private void keepAPool() {
        SamplePool pool = new SamplePool(stack, "paper-pool");
        call(200, "POST", "/v1/plans", pool.file(1, "base"));
        call(202, "POST", "/v1/machines", pool.file(1, "base"));
        call(202, "POST", pool.path() + "/scale", "{\"count\": 2}");
        pool.await("steady");
        call(201, "POST", pool.path() + "/claims", "{\"ttl\": \"1d\", \"labels\": {\"job\": \"7\"}}");
        topics.publish(
                "muster.requests",
                "paper-claim",
                "{\"claim\": \"paper-pool\", \"ttl\": \"1d\", \"requestId\": \"paper-claim\"}");
        assertThat(texts(topics.awaitReplies("paper-claim", 1), "/status/claimedFrom"))
                .containsExactly("paper-pool");
        pool.await("steady");

        call(200, "POST", "/v1/plans", pool.file(2, "nonesuch"));
        call(202, "POST", "/v1/machines", pool.file(2, "nonesuch"));
        pool.await("braked");
        call(200, "GET", pool.path(), "");
        call(200, "GET", "/v1/pools?name=paper-pool&fleet=paper-pool&limit=1", "");
        call(200, "GET", "/v1/pool-specs?fleet=paper-pool", "");
        call(200, "GET", "/v1/machines?pool=paper-pool", "");
        call(202, "POST", pool.path() + "/rollout", "{\"action\": \"undo\"}");
        call(200, "DELETE", pool.path() + "?dryRun=true", "");
        call(202, "DELETE", pool.path(), "");
        call(409, "POST", pool.path() + "/claims", "");
        pool.destroyFleet();
    }

    private JsonNode call(int status, String method, String address, String body) {
        Stack.Answer answer = stack.call(method, address, body);
        assertThat(answer.status())
                .as("%s %s: %s", method, address, answer.body())
                .isEqualTo(status);
        contract.check(method, address, answer);
        return answer.json();
    }

    /** The front door's routes below /v1: its resources' methods, and what it adds to the router itself. */
    private static List<String> routes() throws IOException {
        Path service = Program.CHECKOUT.resolve("request-service");
        List<String> routes = new ArrayList<>();
        new ClassFileImporter()
                .importPath(service.resolve("target/classes")).stream()
                        .filter(type -> !type.isInterface())
                        .flatMap(type -> type.getMethods().stream())
                        .forEach(method -> Stream.of("GET", "POST", "PUT", "PATCH", "DELETE")
                                .filter(verb -> method.isAnnotatedWith("jakarta.ws.rs." + verb))
                                .forEach(verb -> routes.add(
                                        verb + " " + (path(method.getOwner()) + path(method)).replaceAll("/+", "/"))));
        try (Stream<Path> files = Files.walk(service.resolve("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                PLAIN_ROUTE
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(route -> routes.add(route.group(1).toUpperCase(Locale.ROOT) + " "
                                + route.group(2).replaceAll(":(\\w+)", "{$1}")));
            }
        }
        return routes.stream().filter(route -> route.contains(" /v1")).toList();
    }

    private static String path(HasAnnotations<?> element) {
        return element.tryGetAnnotationOfType("jakarta.ws.rs.Path")
                .flatMap(annotation -> annotation.get("value"))
                .map(value -> "/" + value)
                .orElse("");
    }
}
