package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.azure.control.AzureAct;
import io.muster.simulator.azure.control.AzureLedger;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.control.MaasLedger;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Clouds that lie, changes that fail and instances that are deleted by hand, judged by each cloud's ledger. */
@OwnStack
class NeverUnaskedIT {
    private static final String NODE =
            "{fleet: metal, name: %1$s, account: sim-maas, protect: %2$s, %3$s maas: {hostname: %1$s, erase: true, %4$s}}";
    private static final String BOND =
            "deploy: false, interfaces: [{name: bond0, bond: {parents: [eno1, %s]}, subnet: %s, %s}]";
    private static final String SOUND = BOND.formatted("eno2", "apps", "mode: auto");

    private static Stack stack;
    private static Clouds clouds;

    @BeforeAll
    static void start() {
        stack = Stack.start();
        clouds = new Clouds(stack);
        stack.write("policy.yaml", "policy: {missing: {retries: 0}, conflict: {retries: 0}}");
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @AfterEach
    void tellTheTruthAgain() {
        clouds.clearFaults();
    }

    @Test
    void machinesThatEveryCloudDeniesComeBackAsTheyWereAndABadReplaceTouchesNone() {
        String fleet = Clouds.NAMES.stream()
                .map(cloud -> Clouds.entry(cloud, "name: " + cloud))
                .collect(joining(", ", "{fleet: denied, machines: [", "]}"));
        apply(fleet, "--wait").succeeded();
        List<String> ids = texts(stack.machines("denied"), "/instanceId");
        long deletes = deletes();

        clouds.denyInstances();
        assertThat(texts(stack.awaitAll("denied", 4, "failed"), "/error/code")).containsOnly("Muster.InstanceVanished");
        tellTheTruthAgain();
        assertThat(texts(stack.awaitAll("denied", 4, "provisioned"), "/instanceId"))
                .isEqualTo(ids);

        String mistyped = fleet.replace("image: base", "image: bse")
                .replace("image: noble", "image: nobel")
                .replace("server:", "srv:");
        assertThat(apply(mistyped, "--replace", "aws", "azure", "maas", "openstack", "--yes")
                        .exited(1)
                        .err())
                .contains("aws, azure, maas, openstack would be destroyed");
        assertThat(deletes()).isEqualTo(deletes);
        assertThat(clouds.instances()).containsAll(ids);

        stack.muster("destroy", "--fleet", "denied", "--yes", "--wait").succeeded();
        assertThat(clouds.instances()).doesNotContainAnyElementsOf(ids);
        assertThat(stack.muster("history", "aws").succeeded().out())
                .containsSubsequence(
                        "is lost",
                        "shows again",
                        "Destroy requested, by token",
                        "Deleting instance " + ids.get(0) + ", because a destroy");
    }

    @Test
    void aProtectedNodeOutlivesEveryChangeThatFails() {
        apply(node("node01", true, SOUND), "--wait").succeeded();
        List<String> network = clouds.maas.ledger().node("node01").network();

        for (String mistyped : List.of(
                BOND.formatted("eno9", "apps", "mode: auto"),
                BOND.formatted("eno2", "aps", "mode: auto"),
                BOND.formatted("eno2", "apps", "address: 10.9.9.9"),
                "deploy: false, interfaces: [{name: eno1.999, vlan: {parent: eno1, id: 999}}]")) {
            assertKeptAfter(node("node01", true, mistyped));
            assertThat(clouds.maas.ledger().node("node01").network()).isEqualTo(network);
        }

        clouds.maas.inject(Fault.always("maas.linkSubnet", new Effect.Answer(503, "Try later")));
        assertKeptAfter(
                NODE.formatted("node01", true, "giveUpAfter: 2s,", BOND.formatted("eno2", "pxe", "mode: auto")));
        clouds.maas.clearFaults();
        assertThat(apply(node("node01", true, SOUND), "--strict").succeeded().out())
                .contains("1 provisioned.");

        clouds.maas.inject(Fault.once("maas.deploy", new Effect.FailBuild("Installation failed")));
        assertKeptAfter(node("node01", true, SOUND.replace("deploy: false", "deploy: true")));
        assertThat(Scrape.of(stack, Service.REQUEST).sum("muster_warned_machines", "kind=not-updated"))
                .isPositive();
    }

    @Test
    void aNodeIsNotHandedBackForStorageThatItCannotHave() {
        apply(node("node02", false, "deploy: false"), "--wait").succeeded();

        assertKeptAfter(node("node02", false, "deploy: false, storage: {disks: [{name: sdz}]}"));
        assertKeptAfter(
                node("node02", false, "deploy: false, storage: {disks: [{name: sdb, partitions: [{sizeGb: 60000}]}]}"));

        stack.muster("destroy", "node02", "--yes", "--wait").succeeded();
    }

    @Test
    void aProtectedMachinesDiskOutlivesItsVmAndARetry() {
        String machine =
                Clouds.entry("azure", "fleet: disks, name: db, protect: %s").replace("sizeGb: 10", "sizeGb: 512");
        apply(machine.formatted(true), "--wait").succeeded();
        AzureLedger.DiskEntry disk = dataDisks().get(0);
        String diskName = disk.id().substring(disk.id().lastIndexOf('/') + 1);

        clouds.azure.perform(new AzureAct.VanishVm(disk.vm().substring(disk.vm().lastIndexOf('/') + 1), true));
        assertThat(stack.awaitAll("disks", 1, "failed").get(0).at("/warnings/0").toString())
                .contains("leftovers", diskName, "NIC");
        stack.muster("retry", "db").succeeded();
        assertThat(stack.awaitAll("disks", 1, "provisioned")
                        .get(0)
                        .at("/warnings/0")
                        .toString())
                .contains(diskName)
                .doesNotContain("NIC");
        assertThat(dataDisks()).hasSize(2).anyMatch(each -> each.id().equals(disk.id()));

        assertThat(stack.musterWithInput("y\n", "destroy", "db").exited(1).err())
                .contains("is protected")
                .doesNotContain("[y/N]");
        apply(machine.formatted(false)).succeeded();
        stack.muster("destroy", "db", "--yes", "--wait").succeeded();
        assertThat(clouds.azure.ledger().nothingLeft()).isTrue();
    }

    @Test
    void aDeadLetterThatDestroysSaysSo() {
        String since = Instant.now().toString();
        Topics topics = new Topics(stack);
        topics.publish("muster.requests", null, Stack.withId(fleet("kept", 1), "reused"));
        stack.awaitAll("kept", 1, "provisioned");
        topics.publish("muster.requests", null, "{\"destroy\": \"kept-1\", \"requestId\": \"reused\"}");
        topics.awaitReplies("reused", 2);

        assertThat(stack.muster("replay", "--dead-letters", "--since", since, "--dry-run")
                        .succeeded()
                        .out())
                .contains("Would destroy 1 machine: kept-1");

        assertThat(stack.servers("kept")).hasSize(1);
    }

    @Test
    void aFleetsDestroyTakesAllThatWasAcceptedThoughKafkaStalled() throws Exception {
        clouds.makeRoom(0);
        CompletableFuture<Stack.Answer> apply = CompletableFuture.supplyAsync(() -> stack.apply(fleet("stalled", 150)));
        // Once it is in the database, and as a rule before the log has it.
        soon().pollInterval(Duration.ofMillis(1))
                .until(() -> stack.sql("request", "select count(*) from journal where name like 'stalled-%'")
                        .equals(List.of("150")));
        stack.processes().freeze("kafka");
        try {
            assertThat(apply.get().status()).isEqualTo(202);
            assertThat(stack.destroyFleet("stalled").status()).isEqualTo(503);
        } finally {
            stack.processes().thaw("kafka");
        }

        Stack.Answer destroyed = soon().until(() -> stack.destroyFleet("stalled"), answer -> answer.status() != 503);

        assertThat(destroyed.json().path("machines")).hasSize(150);
        stack.awaitAll("stalled", 150, "destroyed");
        assertThat(stack.servers("stalled")).isEmpty();
    }

    @Test
    void whileItsDatabaseLagsBehindTheLogAFleetIsKnownWholeAndARetryIsNotGuessedAt() throws SQLException {
        try (Connection database = stack.database("request");
                Statement lock = database.createStatement()) {
            database.setAutoCommit(false);
            lock.execute("lock table topic_offset in share mode");

            assertThat(stack.apply(fleet("unread", 3)).status()).isEqualTo(202);
            assertThat(stack.destroyFleet("unread").json().path("machines")).hasSize(3);
            Stack.assertProblem(stack.call("POST", "/v1/machines/unread-1/retry", ""), 503, "catching up");
        }
        stack.awaitAll("unread", 3, "destroyed");
    }

    private static void assertKeptAfter(String node) {
        String name = node.replaceFirst(".*hostname: (\\w+).*", "$1");
        MaasLedger.NodeEntry before = clouds.maas.ledger().node(name);

        assertThat(apply(node, "--wait").exited(2).out()).contains("1 provisioned (", "not-updated");

        JsonNode status = stack.status(name);
        assertThat(status.path("phase").asText()).isEqualTo("provisioned");
        assertThat(status.at("/error/message").asText()).isNotEmpty();
        assertThat(clouds.maas.ledger().node(name))
                .returns(before.agentName(), MaasLedger.NodeEntry::agentName)
                .returns(List.of(), MaasLedger.NodeEntry::erasures);
    }

    private static long deletes() {
        return Stream.of(clouds.aws, clouds.azure, clouds.maas, clouds.openStack)
                .flatMap(cloud -> cloud.calls().entrySet().stream())
                .filter(calls -> calls.getKey().matches(".*(delete|Terminate|release).*"))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    private static List<AzureLedger.DiskEntry> dataDisks() {
        return clouds.azure.ledger().disks().stream()
                .filter(disk -> disk.sizeGb() == 512)
                .toList();
    }

    private static String node(String name, boolean protect, String keys) {
        return NODE.formatted(name, protect, "", keys);
    }

    private static Program.Result apply(String fleet, String... options) {
        return stack.musterApply(fleet, options);
    }
}
