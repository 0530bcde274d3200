package io.muster.system.kubernetes;

import static io.muster.system.Stack.soon;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.SimulatorClient;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.stack.LocalStack;
import io.muster.stack.PlainServers;
import io.muster.system.Clouds;
import io.muster.system.Program;
import io.muster.system.Service;
import io.muster.system.Stack;
import io.muster.system.Visitor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Installs the chart, and runs one Pod of each Deployment as a {@link LocalPod} on a real Kafka and PostgreSQL. */
@Tag("kubernetes")
class ChartServicesIT {
    private static final String ACCESS = "teams: {ci: {members: [ci], fleets: [ci]}}";

    private final String mainToken = UUID.randomUUID().toString();
    private final String teamToken = UUID.randomUUID().toString();
    private final Map<String, LocalPod> pods = new TreeMap<>();
    private PlainServers servers;
    private Namespace namespace;
    private Clouds clouds;
    private String url;

    @AfterEach
    void stopPods() {
        pods.values().forEach(LocalPod::close);
    }

    @Test
    void theServicesWorkWithExactlyWhatTheChartGivesThem() throws Exception {
        try (ApiServer api = new ApiServer();
                PlainServers started = new PlainServers(Program.newFolder("chart"))) {
            servers = started;
            clouds = new Clouds(new SimulatorClient(URI.create(servers.simulatorUrl())));
            namespace = Namespace.create(api, "muster");
            createSecrets();
            install();
            startPods();

            provisionOnEveryCloud();
            assertThat(replicaNames())
                    .containsExactlyInAnyOrderElementsOf(Clouds.NAMES.stream()
                            .map(cloud -> provisioner(cloud).name())
                            .toList());
            assertThat(Visitor.signedIn(url, mainToken).get("/").statusCode()).isEqualTo(200);
            changeATokenWithoutARestart();

            // One pod stops while Kafka is there, and the others without it.
            assertThat(provisioner("aws").stopsInTime()).isTrue();
            pods.remove("muster-provisioner-aws");
            loseKafka();
            for (LocalPod pod : pods.values()) {
                assertThat(pod.stopsInTime()).as(pod.name()).isTrue();
                assertThat(pod.workingFolder).isEmptyDirectory();
            }
        }
    }

    /** Those that the example's values name, and those that {@link #install} adds. */
    private void createSecrets() throws IOException {
        create("secret generic muster", Map.of("token", mainToken + "\n", "key", UUID.randomUUID() + "\n"));
        Map<String, String> passwords = new HashMap<>();
        for (Service service : Service.values()) {
            passwords.put(service.id(), servers.password(service.id()));
        }
        create("secret generic muster-databases", passwords);
        create("secret generic tokens", Map.of("ci.write", teamToken));
        create("secret generic kafka", Map.of("client.properties", "security.protocol=PLAINTEXT"));
        create("configmap access", Map.of("access.yaml", ACCESS));
        create("configmap policy", Map.of("policy.yaml", "policy: {defaults: {maxDelay: 30s}}"));

        Path azure = servers.home.simulator().resolve("azure/accounts.yaml");
        Files.writeString(
                azure,
                Files.readString(azure).replaceFirst("clientSecretFile: .*", "federatedTokenFile: identity-token"));
        for (String cloud : Clouds.NAMES) {
            Path accounts = servers.home.simulator().resolve(cloud);
            namespace.kubectl("create", "secret", "generic", "muster-" + cloud, "--from-file=" + accounts);
        }
    }

    private void create(String what, Map<String, String> keys) {
        List<String> command = new ArrayList<>(List.of(("create " + what).split(" ", -1)));
        keys.forEach((key, value) -> command.add("--from-literal=" + key + "=" + value));
        namespace.kubectl(command.toArray(String[]::new));
    }

    private void install() {
        List<String> values = new ArrayList<>(List.of(
                "kafka.bootstrapServers=" + servers.kafka(),
                "kafka.settingsSecret=kafka",
                "kafka.replication=1",
                "namedTokensSecret=tokens",
                "accessConfigMap=access",
                "policyConfigMap=policy",
                "keepHistory=90d",
                "rateLimit=0",
                "clouds.azure.identityTokenAudience=api://AzureADTokenExchange"));
        for (Service service : Service.values()) {
            values.add("services." + service.id() + ".database.url=" + servers.database(service.id()));
        }
        Clouds.NAMES.forEach(cloud -> values.add("clouds." + cloud + ".accountsSecret=muster-" + cloud));
        namespace.deploy("install", "--set=" + String.join(",", values)).succeeded();
    }

    private void startPods() throws IOException {
        Map<String, JsonNode> services = namespace.all("services");
        Map<String, String> urls = new HashMap<>();
        int port = LocalStack.freePort();
        for (Map.Entry<String, JsonNode> admitted : namespace.createPods().entrySet()) {
            LocalPod pod = new LocalPod(namespace, admitted.getValue(), servers.home.root(), port + pods.size());
            pods.put(admitted.getKey(), pod);
            urls.putAll(pod.urlsBehind(services.values()));
        }
        url = urls.get("http://muster:8080");
        Path identityToken = provisioner("azure").volumes.of("accounts").resolve("identity-token");
        clouds.azure.set(AzureSettings.FEDERATED_TOKEN, Files.readString(identityToken));

        // One at a time, since seven JVMs that start together on two cores can run into Kafka's time limits.
        for (LocalPod pod : pods.values()) {
            pod.start(urls);
            pod.awaitStart();
        }
        soon().untilAsserted(() -> assertProbes("readinessProbe", 200));
        assertProbes("livenessProbe", 200);
    }

    /** The user data is sealed by request-service, so each provisioner needs the same key. */
    private void provisionOnEveryCloud() {
        String fleet = Clouds.NAMES.stream()
                .map(cloud -> Clouds.entry(cloud, "name: on-" + cloud + ", userData: 'packages: [nginx]'"))
                .collect(joining(", ", "fleet: shop\nmachines: [", "]"));
        soon().untilAsserted(() -> {
            Stack.Answer answer = call(mainToken, "POST", "/v1/machines", fleet);
            assertThat(answer.status()).as(answer.body()).isEqualTo(202);
        });
        soon().untilAsserted(() -> assertThat(machines(mainToken))
                .hasSize(4)
                .allMatch(machine -> machine.path("phase").asText().equals("provisioned")));
        assertThat(clouds.instances())
                .containsExactlyInAnyOrderElementsOf(machines(mainToken).stream()
                        .map(machine -> machine.path("instanceId").asText())
                        .toList());
        assertThat(machines(teamToken)).as("what another team sees").isEmpty();
    }

    private void changeATokenWithoutARestart() throws IOException {
        String next = UUID.randomUUID().toString();
        namespace.kubectl("patch", "secret", "tokens", "--patch={\"stringData\": {\"ci.write\": \"" + next + "\"}}");
        pods.get("muster-request").volumes.write();
        soon().until(() -> call(next, "GET", "/v1/machines", "").status() == 200);
        assertThat(call(teamToken, "GET", "/v1/machines", "").status()).isEqualTo(401);
    }

    private void loseKafka() throws InterruptedException {
        servers.kill("kafka");
        soon().untilAsserted(() -> assertProbes("readinessProbe", 503));
        assertProbes("livenessProbe", 200);
    }

    private void assertProbes(String probe, int status) {
        assertThat(pods)
                .allSatisfy((name, pod) -> assertThat(pod.probe(probe)).as(name).isEqualTo(status));
    }

    private List<String> replicaNames() throws IOException, SQLException {
        List<String> names = new ArrayList<>();
        try (Connection database = DriverManager.getConnection(
                        servers.database("provisioner"), "provisioner", servers.password("provisioner"));
                Statement query = database.createStatement();
                ResultSet rows = query.executeQuery("select name from provisioner.replica")) {
            while (rows.next()) {
                names.add(rows.getString(1));
            }
        }
        return names;
    }

    private LocalPod provisioner(String cloud) {
        return pods.get("muster-provisioner-" + cloud);
    }

    private List<JsonNode> machines(String token) {
        Stack.Answer answer = call(token, "GET", "/v1/machines", "");
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.json().required("machines").valueStream().toList();
    }

    private Stack.Answer call(String token, String method, String path, String body) {
        return Stack.callAt(url + path, method, body, "Authorization", "Bearer " + token);
    }
}
