package io.muster.system.kubernetes;

import static io.muster.system.kubernetes.Namespace.CHART;
import static io.muster.system.kubernetes.Namespace.EXAMPLE_VALUES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.system.Program;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The chart as Helm and a real API server judge it. {@link ChartServicesIT} starts what it renders. */
@Tag("kubernetes")
class ChartIT {
    private static final String EVERY_VALUE =
            "--values=" + Program.CHECKOUT.resolve("system-tests/src/test/resources/kubernetes/every-value.yaml");
    private static final String KINDS =
            "deployments,services,serviceaccounts,poddisruptionbudgets,ingresses,networkpolicies";
    private static final String REQUEST = "muster-request";
    private static final String STATUS = "muster-status";
    private static final String CLASSIFIER = "muster-classifier";
    private static final String AWS = "muster-provisioner-aws";
    private static final String AZURE = "muster-provisioner-azure";
    private static final String MAAS = "muster-provisioner-maas";
    private static final String OPENSTACK = "muster-provisioner-openstack";

    private static ApiServer server;
    private static Namespace full;
    private static Map<String, JsonNode> pods;

    @BeforeAll
    static void installWithEveryValue() throws IOException {
        server = new ApiServer();
        full = Namespace.create(server, "full");
        full.kubectl("create", "priorityclass", "platform", "--value=1000");
        full.deploy("install", EVERY_VALUE).succeeded();
        pods = full.createPods();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void lintPasses() {
        full.helm("lint", "--strict", CHART.toString()).succeeded();
        full.helm("lint", "--strict", CHART.toString(), EXAMPLE_VALUES).succeeded();
        full.helm("lint", "--strict", CHART.toString(), EXAMPLE_VALUES, EVERY_VALUE)
                .succeeded();
    }

    @Test
    void theExampleInstallsUpgradesAndUninstalls() {
        Namespace plain = Namespace.create(server, "plain");
        assertThat(plain.deploy("install").succeeded().err()).doesNotContainIgnoringCase("warning");
        assertThat(plain.createPods()).containsOnlyKeys(REQUEST, STATUS, CLASSIFIER, OPENSTACK);
        assertThat(plain.all("deployments").values())
                .allMatch(deployment -> deployment.at("/spec/replicas").asInt() == 2);
        assertThat(plain.all("ingresses,networkpolicies,configmaps")).isEmpty();
        assertThat(plain.all("secrets")).containsOnlyKeys("sh.helm.release.v1.muster.v1");

        plain.deploy("upgrade", "--set=clouds.aws.accountsSecret=aws,services.status.pods.imageTag=next")
                .succeeded();
        assertThat(plain.all("deployments"))
                .containsKey(AWS)
                .allSatisfy((name, deployment) -> assertThat(
                                deployment.at("/metadata/generation").asInt())
                        .as(name)
                        .isEqualTo(name.equals(STATUS) ? 2 : 1));

        plain.deploy("upgrade", EVERY_VALUE).succeeded();
        plain.deploy("upgrade").succeeded();
        assertThat(plain.all("deployments")).containsOnlyKeys(REQUEST, STATUS, CLASSIFIER, OPENSTACK);

        plain.helm("uninstall", "muster").succeeded();
        assertThat(plain.all(KINDS)).isEmpty();
    }

    @Test
    void theLongestNameOfAReleaseFits() {
        Namespace other = Namespace.create(server, "long");
        other.helm("install", "x".repeat(53), CHART.toString(), EXAMPLE_VALUES).succeeded();
        assertThat(other.createPods().keySet()).hasSize(4).allMatch(name -> name.length() <= 63);
    }

    @Test
    void theNamespaceRefusesAPodThatIsNotRestricted() {
        Namespace broken = Namespace.create(server, "broken");
        broken.deploy(
                        "install",
                        "--set-json=pods.extraVolumes=[{\"name\": \"host\", \"hostPath\": {\"path\": \"/srv\"}}]")
                .succeeded();
        assertThat(broken.createPod(broken.get("deployment", REQUEST)).err())
                .contains("is forbidden", "violates PodSecurity \"restricted", "hostPath");
    }

    @Test
    void podsHaveAReadOnlyRootAndNothingOfKubernetesOwn() {
        assertThat(pods.values()).hasSize(7).allSatisfy(pod -> {
            assertThat(pod.at("/spec/containers/0/securityContext/readOnlyRootFilesystem")
                            .asBoolean())
                    .isTrue();
            assertThat(pod.at("/spec/enableServiceLinks").asBoolean(true)).isFalse();
            assertThat(pod.findValues("subPath")).isEmpty();
        });
        assertThat(podsThat(pod -> pod.findValue("serviceAccountToken") != null))
                .containsExactly(AZURE);
    }

    @Test
    void eachSecretIsMountedOnlyWhereItIsNeeded() {
        assertThat(mounting("muster", "key")).containsExactlyInAnyOrder(REQUEST, AWS, AZURE, MAAS, OPENSTACK);
        assertThat(mounting("muster-databases", "request")).containsExactly(REQUEST);
        assertThat(mounting("muster-databases", "status")).containsExactly(STATUS);
        assertThat(mounting("muster-databases", "classifier")).containsExactly(CLASSIFIER);
        assertThat(mounting("muster-databases", "provisioner")).containsExactly(AWS, AZURE, MAAS, OPENSTACK);
        assertThat(mounting("notify", "notify.yaml")).containsExactly(REQUEST);
        assertThat(mounting("oidc", "client-secret")).containsExactly(REQUEST);
        assertThat(mounting("request-kafka", "client.properties")).containsExactly(REQUEST);
        assertThat(mounting("kafka", "client.properties")).hasSize(6).doesNotContain(REQUEST);
        for (String cloud : List.of("aws", "azure", "maas", "openstack")) {
            assertThat(mounting("muster-" + cloud, "accounts.yaml")).containsExactly("muster-provisioner-" + cloud);
        }
    }

    @Test
    void valuesReachTheServicesAsTheyWereWritten() {
        assertThat(environment(REQUEST))
                .contains(
                        "MUSTER_RATE_LIMIT=1000000",
                        "MUSTER_LOG_JSON=false",
                        "MUSTER_OIDC_WRITER_ROLE=writers: all #1",
                        "MUSTER_OIDC_READER_ROLE=007",
                        "MUSTER_OIDC_CLIENT_SECRET_FILE=/etc/muster/oidc/client-secret",
                        "MUSTER_NOTIFY_FILE=/etc/muster/notify/notify.yaml");
        assertThat(pods.keySet())
                .allSatisfy(name -> assertThat(environment(name))
                        .contains("MUSTER_KEEP_HISTORY=90d", "MUSTER_ACCESS_FILE=/etc/muster/access/access.yaml"));
    }

    @Test
    void theSettingsOfACloudLieOverThoseOfItsServiceAndOfAll() {
        assertThat(environment(AWS)).endsWith("FOR_ALL=1", "FOR_PROVISIONERS=2", "FOR_AWS=3");
        assertThat(environment(MAAS)).endsWith("FOR_ALL=1", "FOR_PROVISIONERS=2");
        assertThat(podsThat(
                        pod -> pod.at("/spec/containers/0/command/1").asText().equals("-Xmx1194m")))
                .containsExactly(AWS, AZURE, MAAS, OPENSTACK);
        assertThat(podsThat(pod -> pod.at("/spec/securityContext/runAsUser").isMissingNode()))
                .containsExactly(AWS);
        assertThat(podsThat(pod -> !pod.at("/spec/tolerations").toString().contains("platform")))
                .containsExactly(AWS);
        assertThat(pods.get(CLASSIFIER).at("/spec/containers/0/image").asText())
                .isEqualTo("team/muster/classifier-service:8");
        assertThat(full.get("deployment", CLASSIFIER).at("/spec/replicas").asInt(-1))
                .isZero();
    }

    @Test
    void eachDeploymentHasABudgetThatLetsOnePodGo() {
        assertThat(full.all("poddisruptionbudgets")).hasSameSizeAs(pods).allSatisfy((name, budget) -> {
            assertThat(budget.at("/spec/maxUnavailable").asInt()).isEqualTo(1);
            assertThat(selectedBy(budget.at("/spec/selector/matchLabels"))).containsExactly(name);
        });
    }

    @Test
    void trafficIsLedOnlyToThePodsThatItIsFor() {
        assertThat(full.get("ingress", "muster")
                        .findValue("service")
                        .path("name")
                        .asText())
                .isEqualTo("muster");
        assertThat(selectedBy(full.get("service", "muster").at("/spec/selector")))
                .containsExactly(REQUEST);
        Map<String, JsonNode> policies = full.all("networkpolicies");
        assertThat(policies).hasSameSizeAs(pods).allSatisfy((name, policy) -> {
            assertThat(selectedBy(policy.at("/spec/podSelector/matchLabels"))).containsExactly(name);
            assertThat(policy.at("/spec/ingress").findValuesAsText("kubernetes.io/metadata.name"))
                    .isEqualTo(name.equals(REQUEST) ? List.of("proxy", "monitoring") : List.of("monitoring"));
        });
        assertThat(selectedBy(policies.get(STATUS).at("/spec/ingress/0/from/0/podSelector/matchLabels")))
                .containsExactly(REQUEST);
    }

    @Test
    void withoutValuesAllThatIsMissingIsNamedAtOnce() {
        assertThat(full.helm("install", "bare", CHART.toString()).err())
                .contains(
                        "These values are missing",
                        "image.repository",
                        "kafka.bootstrapServers",
                        "tokenSecret.name",
                        "keySecret.name",
                        "services.status.database.url",
                        "services.status.database.passwordSecret.name",
                        "clouds: at least one");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            keepHistroy=90d                                                   | keepHistroy
            clouds.openstack.pods.replica=3                                   | replica
            clouds.gcp.accountsSecret=gcp                                     | gcp
            tokenSecret.value=in-the-chart                                    | value
            keepHistory=90                                                    | keepHistory
            pods.resources.limits.memory=1G                                   | memory
            pods.resources.limits.memory=256Mi                                | at least 512Mi
            pods.resources.limits.memory=null                                 | at least 512Mi
            pods.securityContext.runAsUser=0                                  | runAsUser
            pods.extraEnv[0].name=MUSTER_PORT                                 | extraEnv has MUSTER_PORT
            services.status.database.url=jdbc:postgresql://db/s?password=open | must hold no password
            clouds.aws.pods.replicas=1                                        | clouds.aws.accountsSecret
            oidc.audience=muster                                              | oidc.issuer
            oidc.clientId=console                                             | consoleUrl
            ingress.enabled=true                                              | ingress.host
            networkPolicy.enabled=true                                        | networkPolicy.clients
            """)
    void aMistakeIsRefusedByName(String value, String complaint) {
        Program.Result result = full.deploy("template", "--set=" + value);
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains(complaint);
    }

    private static List<String> podsThat(Predicate<JsonNode> condition) {
        return pods.keySet().stream()
                .filter(name -> condition.test(pods.get(name)))
                .toList();
    }

    private static List<String> selectedBy(JsonNode selector) {
        return podsThat(pod -> Namespace.selects(selector, pod));
    }

    private static List<String> mounting(String secret, String key) {
        return podsThat(pod -> pod.at("/spec/volumes").findValues("secret").stream()
                .filter(source -> source.path("name").asText().equals(secret))
                .anyMatch(source ->
                        !source.has("items") || source.findValuesAsText("key").contains(key)));
    }

    private static List<String> environment(String pod) {
        return pods.get(pod)
                .at("/spec/containers/0/env")
                .valueStream()
                .map(variable -> variable.path("name").asText() + "="
                        + variable.path("value").asText())
                .toList();
    }
}
