package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.Simulator;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.stack.ReplicatedServers;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The services on three brokers, and through PgBouncer on a database that fails over. The later tests spoil the cluster. */
@Tag("cluster")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
    private static final String EVENTS = "muster.events";
    private static final ConfigResource EVENTS_CONFIG = new ConfigResource(ConfigResource.Type.TOPIC, EVENTS);

    private ReplicatedServers servers;
    private Simulator simulator;
    private Admin admin;

    @BeforeAll
    void start() throws Exception {
        servers = new ReplicatedServers(Program.newFolder("home"));
        servers.start();
        simulator = Simulator.start(servers.home.simulator(), Clock.systemUTC());
        simulator.openStack().configure(OpenStackSettings.unlimitedQuotas());
        simulator.openStack().inject(Fault.always("nova.createServer", new Effect.DelayReply(Duration.ofMillis(200))));
        admin = Admin.create(Map.of("bootstrap.servers", servers.kafka()));
        soon().until(() -> admin.describeCluster().nodes().get().size() == 3);
        Files.createDirectory(servers.home.root().resolve("tokens"));
        for (Service service : Service.values()) {
            start(service.module(), service, Map.of());
        }
        soon().atMost(Duration.ofMinutes(4))
                .until(() -> Stream.of(Service.values()).allMatch(this::isReady));
    }

    @AfterAll
    void stop() throws Exception {
        servers.close();
        simulator.close();
        admin.close(Duration.ZERO);
    }

    @Test
    @Order(1)
    void aBrokerIsKilledAndItsDataRemovedInTheMiddleOf200Creates() throws Exception {
        assertThat(partitions())
                .allSatisfy(partition -> assertThat(partition.replicas()).hasSize(3));
        assertThat(admin.describeConfigs(List.of(EVENTS_CONFIG))
                        .all()
                        .get()
                        .get(EVENTS_CONFIG)
                        .get("min.insync.replicas")
                        .value())
                .isEqualTo("2");

        apply("first", 200);
        soon().pollInterval(Duration.ofMillis(20)).until(() -> created() >= 50);
        servers.kill("broker-2");
        assertThat(created()).isLessThan(200);
        servers.removeDataOfBroker(2);
        servers.startBroker(2);

        assertMadeOnce("first", 200);
        soon().until(() ->
                partitions().stream().allMatch(partition -> partition.isr().size() == 3));
    }

    @Test
    @Order(2)
    void theStandbyIsPromotedInTheMiddleOf200Creates() throws Exception {
        long before = created();
        apply("second", 200);
        soon().pollInterval(Duration.ofMillis(20)).until(() -> created() >= before + 50);

        servers.promoteStandby();

        assertMadeOnce("second", 200);
        assertThat(servers.onStandby("select pg_is_in_recovery()")).isEqualTo("f");
        assertThat(Stream.of(Service.values())).allMatch(service -> servers.isRunning(service.module()));
    }

    @Test
    @Order(3)
    void aPartitionWithoutALeaderStopsOnlyItsOwnMachines() throws Exception {
        TopicPartition lonely = new TopicPartition(EVENTS, 0);
        admin.alterPartitionReassignments(Map.of(lonely, Optional.of(new NewPartitionReassignment(List.of(3)))))
                .all()
                .get();
        soon().until(() -> partitions().get(0).replicas().size() == 1);
        List<String> names = IntStream.range(0, 100)
                .mapToObj(i -> "third" + (char) ('a' + i % 26) + i / 26)
                .toList();
        String stopped =
                names.stream().filter(ClusterIT::isInFirstPartition).findFirst().orElseThrow();
        String other = names.stream()
                .filter(name -> !isInFirstPartition(name))
                .findFirst()
                .orElseThrow();

        servers.kill("broker-3");

        soon().untilAsserted(() ->
                Stack.assertProblem(call("POST", "/v1/machines", fleet(stopped, 1)), 503, "has no leader"));
        apply(other, 1);
        assertMadeOnce(other, 1);

        servers.startBroker(3);
        // Kafka does not trust the only copy of a broker that was killed, until an operator says so.
        soon().ignoreExceptions().until(() -> {
            admin.electLeaders(ElectionType.UNCLEAN, Set.of(lonely))
                    .partitions()
                    .get();
            return partitions().get(0).leader() != null;
        });
        apply(stopped, 1);
        assertMadeOnce(stopped, 1);
    }

    @Test
    @Order(4)
    void noServiceStartsOnALogThatExpires() throws Exception {
        retain("604800000");

        start("expiring", Service.CLASSIFIER, Map.of("MUSTER_PORT", String.valueOf(servers.port(15))));

        soon().until(() -> !servers.isRunning("expiring"));
        assertThat(servers.log("expiring")).contains("muster.events has retention.ms=604800000, and needs -1");
        retain("-1");
    }

    @Test
    @Order(5)
    void noServiceRunsOnALogThatHasLostItsBeginningUnlessItIsToldTo() throws Exception {
        admin.deleteRecords(Map.of(new TopicPartition(EVENTS, 1), RecordsToDelete.beforeOffset(5)))
                .all()
                .get();

        for (Service service : Service.values()) {
            soon().until(() -> !servers.isRunning(service.module()));
            assertThat(servers.log(service.module())).contains("has lost its first 5 records");
        }
        start("accepting", Service.CLASSIFIER, Map.of("MUSTER_ACCEPT_LOST_EVENTS", "true"));
        soon().until(() -> isReady(Service.CLASSIFIER));
    }

    private void start(String process, Service service, Map<String, String> more) throws IOException {
        Map<String, String> settings = new HashMap<>(more);
        settings.putAll(Map.of(
                "MUSTER_KAFKA",
                servers.kafka(),
                "MUSTER_DB_URL",
                servers.database(service.module().replace("-service", ""))));
        servers.startService(process, service.module(), settings);
    }

    private boolean isReady(Service service) {
        return Stack.callAt("http://127.0.0.1:" + servers.port(service.portOffset) + "/q/health/ready", "GET", "")
                        .status()
                == 200;
    }

    private void apply(String name, int count) {
        soon().until(() -> call("POST", "/v1/machines", fleet(name, count)).status() == 202);
    }

    private void assertMadeOnce(String fleet, int count) {
        soon().atMost(Duration.ofMinutes(4))
                .untilAsserted(() -> assertThat(texts(machines(fleet), "/phase"))
                        .hasSize(count)
                        .containsOnly("provisioned"));
        assertThat(simulator.openStack().ledger().servers())
                .filteredOn(server -> server.name().startsWith(fleet + "-"))
                .extracting(OpenStackLedger.ServerEntry::id)
                .containsExactlyInAnyOrderElementsOf(texts(machines(fleet), "/instanceId"));
        assertThat(created())
                .as("servers ever made")
                .isEqualTo(simulator.openStack().ledger().servers().size());
    }

    private JsonNode machines(String fleet) {
        return call("GET", "/v1/machines?limit=1000&fleet=" + fleet, "").json().path("machines");
    }

    private long created() {
        return simulator.openStack().ledger().created().servers();
    }

    private Stack.Answer call(String method, String path, String body) {
        return Stack.callAt(
                "http://127.0.0.1:" + servers.port(0) + path,
                method,
                body,
                "Authorization",
                "Bearer " + servers.home.readToken());
    }

    private List<TopicPartitionInfo> partitions() throws Exception {
        return admin.describeTopics(List.of(EVENTS))
                .allTopicNames()
                .get()
                .get(EVENTS)
                .partitions();
    }

    private void retain(String millis) throws Exception {
        admin.incrementalAlterConfigs(Map.of(
                        EVENTS_CONFIG,
                        List.of(new AlterConfigOp(new ConfigEntry("retention.ms", millis), AlterConfigOp.OpType.SET))))
                .all()
                .get();
    }

    private static boolean isInFirstPartition(String entry) {
        return Utils.toPositive(Utils.murmur2((entry + "-1").getBytes(UTF_8))) % 12 == 0;
    }
}
