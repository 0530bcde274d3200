package io.muster.system;

import static io.muster.system.RealOpenStack.CLOUDS;
import static io.muster.system.RealOpenStack.ENTRY;
import static io.muster.system.RealOpenStack.IMAGE;
import static io.muster.system.RealOpenStack.keys;
import static io.muster.system.RealOpenStack.list;
import static io.muster.system.RealOpenStack.openstack;
import static io.muster.system.RealOpenStack.server;
import static io.muster.system.RealOpenStack.servers;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.system.benchmarks.TofuPeer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adopting, kept volumes, power and ttl against a real OpenStack, judged by what the {@code openstack} command says of it. */
@Tag("openstack")
class OpenStackLifeIT {
    private static final String DATABASE =
            "{fleet: data, name: db, %s, volumes: [{name: data, sizeGb: 1, keep: true}]}".formatted(keys(IMAGE));

    private static Stack stack;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        RealOpenStack.requireEmpty();
        stack = Stack.withAccounts(folder, RealOpenStack.account());
    }

    @AfterAll
    static void stop() {
        if (stack != null) {
            stack.close();
        }
    }

    @AfterEach
    void nothingIsLeft() {
        assertThat(servers()).isEmpty();
        assertThat(list("volume")).isEmpty();
    }

    @Test
    void fiveServersOfOpenTofuAreTakenOverWithNoRestartAndOneIsHandedBack() throws IOException {
        assumeTrue(TofuPeer.isInstalled(), "`tofu` is not on the PATH, with its providers in ../plugins");
        Path state = TofuPeer.create(Files.readString(Path.of(CLOUDS)), ENTRY, 5);
        List<String> ids = texts(servers(), "/ID");

        String fleet = stack.muster("import", "--account", "real", "--terraform", state.toString(), "--fleet", "moved")
                .succeeded()
                .out();
        assertThat(texts(
                        stack.musterWithInput(fleet, "plan", "-", "--json")
                                .succeeded()
                                .json()
                                .path("machines"),
                        "/action"))
                .hasSize(5)
                .containsOnly("adopt");
        stack.musterApply(fleet, "--wait").succeeded();

        assertThat(texts(stack.machines("moved"), "/instanceId")).containsExactlyInAnyOrderElementsOf(ids);
        ids.forEach(id -> assertThat(
                        texts(openstack(ENTRY, "server event list -f json", id).json(), "/Action"))
                .containsExactly("create"));
        String handedBack = stack.status("tofu-0").path("instanceId").asText();
        assertThat(server(handedBack).toString()).contains("muster");

        stack.muster("forget", "tofu-0", "--yes", "--wait").succeeded();
        stack.musterApply(
                        stack.muster("get", "--fleet", "moved")
                                .succeeded()
                                .out()
                                .replace("protect: true", "protect: false"),
                        "--wait")
                .succeeded();
        stack.muster("destroy", "--fleet", "moved", "--yes", "--wait").succeeded();

        assertThat(texts(servers(), "/ID")).containsExactly(handedBack);
        JsonNode left = server(handedBack);
        assertThat(left.path("status").asText()).isEqualTo("ACTIVE");
        assertThat(left.path("tags").toString() + left.path("properties")).doesNotContainIgnoringCase("muster");
        openstack(ENTRY, "server delete --wait", handedBack);
    }

    @Test
    void aStrayFromAnOlderBackupIsAdopted(@TempDir Path backup) throws IOException {
        stack.musterApply("{fleet: restored, name: before, %s}".formatted(keys(IMAGE)), "--wait")
                .succeeded();
        stack.muster("down").succeeded();
        copy(stack.home, backup.resolve("home"));
        stack.up();
        stack.musterApply("{fleet: restored, name: after, %s}".formatted(keys(IMAGE)), "--wait")
                .succeeded();
        String stray = stack.status("after").path("instanceId").asText();
        stack.muster("down").succeeded();
        Files.move(stack.home, stack.home.resolveSibling(stack.home.getFileName() + "-lost"));
        copy(backup.resolve("home"), stack.home);
        stack.up();
        soon().untilAsserted(() -> assertThat(stack.get("/v1/accounts")
                        .json()
                        .at("/accounts/0/strays/0")
                        .asText())
                .isEqualTo(stray));

        String fleet = stack.muster("import", "--account", "real", "--fleet", "restored")
                .succeeded()
                .out();
        stack.musterApply(fleet.replace("protect: true", "protect: false"), "--wait")
                .succeeded();

        assertThat(texts(stack.machines("restored"), "/instanceId"))
                .contains(stray)
                .containsExactlyInAnyOrderElementsOf(texts(servers(), "/ID"));
        soon().untilAsserted(() -> assertThat(stack.get("/v1/accounts").json().at("/accounts/0/strays"))
                .isEmpty());
        stack.muster("destroy", "--fleet", "restored", "--yes", "--wait").succeeded();
    }

    @Test
    void aKeptVolumeFollowsItsNameThroughAReplaceAKillAndADestroy() {
        stack.musterApply(DATABASE, "--wait").succeeded();
        String volume = list("volume").get(0).path("ID").asText();
        assertAttachedToTheOnlyServer(volume);

        stack.musterApply(DATABASE, "--replace", "db", "--yes", "--wait").succeeded();
        assertAttachedToTheOnlyServer(volume);

        String former = stack.status("db").path("uid").asText();
        stack.musterApply(DATABASE, "--replace", "db", "--yes").succeeded();
        soon().pollInterval(Duration.ofMillis(50))
                .until(
                        () -> stack.status("db"),
                        db -> !db.path("uid").asText().equals(former) && db.hasNonNull("instanceId"));
        stack.processes().kill("provisioner-service");
        stack.awaitAll("data", 1, "provisioned");
        assertAttachedToTheOnlyServer(volume);

        stack.muster("destroy", "db", "--yes", "--wait").succeeded();
        assertThat(servers()).isEmpty();
        assertThat(texts(list("volume"), "/ID")).containsExactly(volume);
        stack.musterApply(DATABASE, "--wait").succeeded();
        assertAttachedToTheOnlyServer(volume);

        stack.muster("destroy", "db", "--yes", "--wait").succeeded();
        stack.muster("volumes", "destroy", "db/data", "--yes", "--wait").succeeded();
    }

    @Test
    void aServerIsStoppedStartedAndExpires() {
        stack.musterApply("{fleet: brief, name: job, ttl: 1h, %s}".formatted(keys(IMAGE)), "--wait")
                .succeeded();

        stack.muster("stop", "job", "--wait").succeeded();
        assertThat(texts(servers(), "/Status")).containsExactly("SHUTOFF");
        stack.muster("start", "job", "--wait").succeeded();
        assertThat(texts(servers(), "/Status")).containsExactly("ACTIVE");
        stack.muster("destroy", "job", "--yes", "--wait").succeeded();

        stack.musterApply("{fleet: brief, name: job, ttl: 30s, %s}".formatted(keys(IMAGE)), "--wait")
                .succeeded();
        assertThat(servers()).hasSize(1);
        stack.awaitAll("brief", 1, "destroyed");
    }

    private static void assertAttachedToTheOnlyServer(String volume) {
        assertThat(list("volume"))
                .extracting(each -> each.path("ID").asText(), each -> texts(each.path("Attached to"), "/server_id"))
                .containsExactly(tuple(volume, texts(servers(), "/ID")));
        assertThat(texts(servers(), "/ID"))
                .containsExactly(stack.status("db").path("instanceId").asText());
    }

    /** PostgreSQL's folder must keep its owner and its mode. */
    private static void copy(Path from, Path to) {
        Program.run(Map.of(), "", List.of("cp", "-a", from.toString(), to.toString()))
                .succeeded();
    }
}
