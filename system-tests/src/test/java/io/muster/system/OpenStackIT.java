package io.muster.system;

import static io.muster.system.RealOpenStack.ADMIN;
import static io.muster.system.RealOpenStack.CLOUDS;
import static io.muster.system.RealOpenStack.ENTRY;
import static io.muster.system.RealOpenStack.EXTERNAL;
import static io.muster.system.RealOpenStack.FLAVOR;
import static io.muster.system.RealOpenStack.IMAGE;
import static io.muster.system.RealOpenStack.NETWORK;
import static io.muster.system.RealOpenStack.UNPLACEABLE;
import static io.muster.system.RealOpenStack.list;
import static io.muster.system.RealOpenStack.openstack;
import static io.muster.system.RealOpenStack.ports;
import static io.muster.system.RealOpenStack.servers;
import static io.muster.system.RealOpenStack.setInstanceQuota;
import static io.muster.system.RealOpenStack.upload;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Against a real OpenStack, judged by what the {@code openstack} command says of it. It needs an empty project, and
 * changes that project's quotas for a while. docs/internals/testing.md lists its settings.
 */
@Tag("openstack")
class OpenStackIT {

    private static final OpenStackProxy PROXY = OpenStackProxy.losingEveryThirdCreate();

    private static final OpenStackProxy DENYING = OpenStackProxy.lossless();
    private static Stack stack;

    private static List<String> otherPorts;

    private final List<Runnable> undo = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        RealOpenStack.requireEmpty();
        otherPorts = ports();
        String keystone = openstack(ENTRY, "configuration show -f json")
                .json()
                .path("auth.auth_url")
                .asText();
        PROXY.cover(keystone);
        DENYING.cover(keystone);
        Files.writeString(folder.resolve("lossy.yaml"), PROXY.rewrite(Files.readString(Path.of(CLOUDS))));
        Files.writeString(folder.resolve("denying.yaml"), DENYING.rewrite(Files.readString(Path.of(CLOUDS))));
        Path accounts = Files.writeString(folder.resolve("accounts.yaml"), """
        accounts:
          real: {cloud: openstack, cloudsFile: '%1$s', entry: '%2$s'}
          lossy: {cloud: openstack, cloudsFile: lossy.yaml, entry: '%2$s', concurrency: 2}
          denying: {cloud: openstack, cloudsFile: denying.yaml, entry: '%2$s', observeInterval: 5s}
        """.formatted(CLOUDS, ENTRY));
        stack = Stack.start("--accounts", accounts.toString());
    }

    @AfterAll
    static void stop() {
        PROXY.close();
        DENYING.close();
        if (stack != null) {
            stack.close();
        }
    }

    @AfterEach
    void destroyLeavesNoServerPortVolumeOrAddress() {
        try {
            stack.muster("destroy", "--fleet", "default", "--yes", "--wait").succeeded();
        } finally {
            undo.forEach(Runnable::run);
        }
        assertThat(servers()).isEmpty();
        assertThat(ports()).containsExactlyInAnyOrderElementsOf(otherPorts);
        assertThat(list("volume")).isEmpty();
        assertThat(list("floating ip")).isEmpty();
    }

    @Test
    void machinesOverTheQuotaWaitAndResumeUnprompted() {
        undo.add(RealOpenStack.quotaRestorer());
        setInstanceQuota(2);
        apply("web", 6, IMAGE, FLAVOR);

        soon().untilAsserted(() -> assertThat(texts(named("web"), "/phase"))
                .containsExactlyInAnyOrder(
                        "provisioned", "provisioned", "suspended", "suspended", "suspended", "suspended"));
        List<JsonNode> waiting = named("web").stream()
                .filter(machine -> machine.path("phase").asText().equals("suspended"))
                .toList();
        assertThat(texts(waiting, "/error/category")).containsOnly("quota");
        assertThat(texts(servers(), "/Status")).containsExactly("ACTIVE", "ACTIVE");

        String name = waiting.get(0).path("name").asText();
        int attempts = waiting.get(0).path("attempt").asInt();
        stack.muster("retry", name).succeeded();
        soon().atMost(Duration.ofSeconds(8))
                .until(() -> stack.status(name).path("attempt").asInt() > attempts);

        setInstanceQuota(6);
        soon().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(texts(named("web"), "/phase")).containsOnly("provisioned"));
        assertThat(texts(servers(), "/ID"))
                .containsExactlyInAnyOrderElementsOf(texts(named("web"), "/instanceId"))
                .hasSize(6);
    }

    @Test
    void aDeletedImageIsAWarningAndItsSuccessorAddsMachinesWithoutRebuilding(@TempDir Path folder) {
        Path disk = folder.resolve("disk");
        openstack(ENTRY, "image save --file", disk.toString(), IMAGE);
        String first = upload(disk);
        apply("app", 2, first, FLAVOR, "--wait");
        List<String> instances = texts(servers(), "/ID");

        openstack(ENTRY, "image delete", first);
        String second = upload(disk);
        undo.add(() -> openstack(ENTRY, "image delete", second));
        soon().untilAsserted(() ->
                assertThat(texts(named("app"), "/warnings/0/kind")).containsExactly("image-gone", "image-gone"));

        apply("app", 3, second, FLAVOR, "--wait");
        assertThat(texts(servers(), "/ID")).hasSize(3).containsAll(instances);
        assertThat(texts(named("app"), "/image")).containsExactly(first, first, second);
    }

    @Test
    void fiveServersThatAProxyDeniesForAMinuteAreTheSameFiveAfterwards() {
        stack.musterApply(
                        "{name: denied, count: 5, account: denying, image: '%s', size: '%s', network: '%s'}"
                                .formatted(IMAGE, FLAVOR, NETWORK),
                        "--wait")
                .succeeded();
        List<String> ids = texts(named("denied"), "/instanceId");

        DENYING.denyServers(true);
        try {
            soon().during(Duration.ofMinutes(1))
                    .untilAsserted(
                            () -> assertThat(texts(named("denied"), "/phase")).containsOnly("failed"));
        } finally {
            DENYING.denyServers(false);
        }

        soon().untilAsserted(() -> assertThat(texts(named("denied"), "/phase")).containsOnly("provisioned"));
        assertThat(texts(named("denied"), "/instanceId")).isEqualTo(ids);
        assertThat(texts(servers(), "/ID")).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(texts(servers(), "/Status")).containsOnly("ACTIVE");
    }

    @Test
    void volumesAFloatingIpAndAnImageWithAColonInItsNameEachProvision(@TempDir Path folder) {
        Path disk = folder.resolve("disk");
        openstack(ENTRY, "image save --file", disk.toString(), IMAGE);
        String image = upload(disk);
        undo.add(() -> openstack(ENTRY, "image delete", image));
        openstack(ENTRY, "image set --name ubuntu:22.04", image);

        stack.musterApply(
                        "machines: [%s, %s, %s, %s]"
                                .formatted(
                                        entry("data", IMAGE, "volumes: [{sizeGb: 2}]"),
                                        entry("boot", IMAGE, "diskGb: 3"),
                                        entry("public", IMAGE, "publicIp: true"),
                                        entry("colon", "ubuntu:22.04", "publicIp: false")),
                        "--wait")
                .succeeded();

        assertThat(list("volume"))
                .extracting(volume -> volume.path("Size").asInt() + " "
                        + volume.path("Status").asText())
                .containsExactlyInAnyOrder("2 in-use", "3 in-use");
        assertThat(texts(list("floating ip"), "/Floating IP Address"))
                .isEqualTo(texts(named("public"), "/publicAddress"));
        assertThat(texts(named("colon"), "/image")).containsExactly(image);
    }

    @Test
    void aServerThatWaitsForAFloatingIpIsBuiltOnceAndTakesTheFirstThatIsFree() {
        List<String> taken = new ArrayList<>();
        undo.add(() -> openstack(ENTRY, "floating ip delete", taken.toArray(String[]::new)));
        for (Program.Result made = takeAddress(); made.exit() == 0; made = takeAddress()) {
            taken.add(made.out().strip());
        }

        stack.musterApply(entry("waiting", IMAGE, "publicIp: true")
                        .replace("size: '" + FLAVOR + "'", "size: [" + FLAVOR + ", medium]"))
                .succeeded();
        soon().untilAsserted(() -> assertThat(texts(named("waiting"), "/phase")).containsExactly("suspended"));
        List<String> server = texts(servers(), "/ID");
        apply("passing", 1, IMAGE, FLAVOR, "--wait");
        openstack(ENTRY, "floating ip delete", taken.remove(0));

        soon().untilAsserted(() -> assertThat(texts(named("waiting"), "/phase")).containsExactly("provisioned"));
        assertThat(texts(named("waiting"), "/instanceId")).isEqualTo(server);
        assertThat(texts(named("waiting"), "/attempt")).containsExactly("1");
    }

    @Test
    void aFlavorThatNoHostTakesGivesWayToTheNext() {
        apply("db", 1, IMAGE, UNPLACEABLE + ", " + FLAVOR, "--wait");

        assertThat(texts(named("db"), "/size")).containsExactly(FLAVOR);
        assertThat(texts(servers(), "/Flavor")).containsExactly(FLAVOR);
    }

    @Test
    void aStopAndACrashInTheMiddleOfCreatingMakeNoMachineTwice() {
        apply("batch", 4, IMAGE, FLAVOR);
        soon().until(() -> texts(named("batch"), "/phase").contains("provisioning"));
        stack.muster("down").succeeded();
        stack.up();
        apply("batch", 8, IMAGE, FLAVOR);
        soon().until(() -> named("batch").get(7).path("attempt").asInt() > 0);
        stack.processes().kill("provisioner-service");

        apply("batch", 8, IMAGE, FLAVOR, "--wait");
        assertThat(texts(servers(), "/ID"))
                .containsExactlyInAnyOrderElementsOf(texts(named("batch"), "/instanceId"))
                .hasSize(8);
    }

    @Test
    void twentyMachinesWithLostRepliesAndEveryProcessKilledEndAsTwenty() {
        undo.add(RealOpenStack.quotaRestorer());
        // With room for twice as many, no quota can hide a machine that is made twice.
        openstack(ADMIN, "quota set --force --instances 40 --cores 80", RealOpenStack.project());
        List<String> victims = List.of(
                "provisioner-service", "kafka", "classifier-service", "postgres", "request-service", "status-service");

        for (int i = 0; i < victims.size(); i++) {
            int count = 20 * (i + 1) / victims.size();
            int creates = PROXY.creates();
            String fleet = "{name: lossy, count: %d, account: lossy, image: '%s', size: '%s', network: '%s'}"
                    .formatted(count, IMAGE, FLAVOR, NETWORK);
            soon().until(() -> stack.apply(fleet).status() == 202);
            soon().pollInterval(Duration.ofMillis(10)).until(() -> PROXY.creates() > creates);
            stack.processes().kill(victims.get(i));
        }

        // A create that a kill kept from being sent is waited for until the account's settleTime has passed.
        soon().atMost(Duration.ofMinutes(4))
                .untilAsserted(() ->
                        assertThat(texts(named("lossy"), "/phase")).hasSize(20).containsOnly("provisioned"));
        assertThat(texts(servers(), "/ID"))
                .containsExactlyInAnyOrderElementsOf(texts(named("lossy"), "/instanceId"))
                .hasSize(20);
        assertThat(PROXY.creates()).as("the creates that Nova accepted").isEqualTo(20);
        assertThat(PROXY.lostReplies()).isEqualTo(6);
    }

    private static void apply(String name, int count, String image, String sizes, String... options) {
        String fleet = "{name: %s, count: %d, account: real, image: '%s', size: [%s], network: '%s'}"
                .formatted(name, count, image, sizes, NETWORK);
        stack.musterApply(fleet, options).succeeded();
    }

    private static String entry(String name, String image, String more) {
        return "{name: %s, count: 1, account: real, image: '%s', size: '%s', network: '%s', %s}"
                .formatted(name, image, FLAVOR, NETWORK, more);
    }

    private static Program.Result takeAddress() {
        return Program.run(
                Map.of("OS_CLIENT_CONFIG_FILE", CLOUDS),
                "",
                List.of(
                        "openstack",
                        "--os-cloud",
                        ENTRY,
                        "floating",
                        "ip",
                        "create",
                        "-f",
                        "value",
                        "-c",
                        "id",
                        EXTERNAL));
    }

    private static List<JsonNode> named(String entry) {
        return stack.machines("default").stream()
                .filter(machine -> machine.path("name").asText().startsWith(entry + "-"))
                .toList();
    }
}
