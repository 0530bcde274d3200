package io.muster.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import io.muster.simulator.maas.control.MaasSettings;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The simulated MAAS as a bare client sees it. Its first node is m00001. */
class MaasTest extends SimulatorFixture {
    private static final String NODE = "machines/m00001/";

    private CloudControl<MaasLedger, MaasAct> maas;
    private String user = "muster";
    private Duration skew = Duration.ZERO;
    private int nonce;

    @Override
    void connect(SimulatorClient controls) {
        maas = controls.control(Maas.KIND);
    }

    @Test
    void aRequestNeedsAKnownKeyAFreshNonceAndARecentTime() {
        assertThat(get("users/?op=whoami").text("/username")).isEqualTo("muster");
        nonce--;
        assertRefused(get("machines/"), 401, "Nonce already used");
        skew = Duration.ofSeconds(-301);
        assertRefused(get("machines/"), 401, "Expired timestamp");
        skew = Duration.ZERO;
        maas.set(MaasSettings.TOKEN_SECRET, "another");
        assertRefused(get("machines/"), 401, "Invalid signature");
        user = "stranger";
        assertRefused(get("machines/"), 401, "Authorization Error: Invalid API key.");
    }

    @Test
    void allocatingTwiceTakesTwoNodesWhoseAgentNameFiltersButNeverShows() {
        post("machines/?op=allocate", "agent_name=agent-7");
        post("machines/?op=allocate", "agent_name=agent-7");

        Response listed = get("machines/?agent_name=agent-7");
        assertThat(listed.at("")).hasSize(2);
        assertThat(listed.raw().body()).doesNotContain("agent-7");
        assertRefused(
                post("machines/?op=allocate", "system_id=m00001"), 409, "No machine with system ID m00001 available.");
        assertRefused(get("machines/?flavor=small"), 400, "{\"flavor\":[\"No such constraint.\"]}");
    }

    @Test
    void aReleaseKeepsTheAgentNameWhileErasingAndTheAnnotationsUntilItEnds() {
        post(NODE + "?op=deploy", "agent_name=a");
        post(NODE + "?op=set_workload_annotations", "team=shop");
        clock.advance(Duration.ofSeconds(2));
        assertThat(get(NODE).text("/status")).isEqualTo("6");

        assertThat(post(NODE + "?op=release", "erase=true").text("/status_name"))
                .isEqualTo("Disk erasing");
        assertThat(node().agentName()).isEqualTo("a");
        assertRefused(post(NODE + "?op=release", ""), 409, "current state ('Disk erasing')");
        clock.advance(Duration.ofSeconds(2));
        assertThat(node().agentName()).isEmpty();
        assertThat(node().annotations()).containsKey("team");
        clock.advance(Duration.ofSeconds(1));
        assertThat(node().status()).isEqualTo("Ready");
        assertThat(node().annotations()).isEmpty();
    }

    @Test
    void anAdministratorsReleaseTakesAnotherUsersNodeWhichAGuestCannotEvenSee() {
        maas.perform(new MaasAct.SetStatus("node01", "Deployed"));
        user = "guest";
        assertThat(get("machines/?hostname=node01").at("")).isEmpty();
        assertThat(post(NODE + "?op=release", "").status()).isEqualTo(403);

        user = "muster";
        assertThat(post(NODE + "?op=release", "").text("/status_name")).isEqualTo("Releasing");
    }

    @Test
    void aDeployedNodeRefusesChangesAndEachIsCountedAsAWrite() {
        maas.perform(new MaasAct.SetStatus("node01", "Deployed"));

        assertRefused(post(NODE + "?op=set_storage_layout", "storage_layout=lvm"), 409, "a machine that is not Ready");
        assertRefused(post(part("blockdevice_set/1") + "partitions/", ""), 409, "the node is not Ready");
        assertRefused(
                post(part("interface_set/0") + "?op=link_subnet", "mode=dhcp"), 409, "Cannot link subnet interface");
        assertRefused(post(NODE + "?op=deploy", ""), 409, "in the 'Deployed' state");
        assertThat(node().writes()).isEqualTo(4);
    }

    @Test
    void aSecondAutomaticLinkIsAcceptedAndUnlinkingTheLastLeavesLinkUp() {
        String eno1 = part("interface_set/0");
        Response twice = post(eno1 + "?op=link_subnet", "mode=AUTO&subnet=1");

        post(eno1 + "?op=unlink_subnet", "id=" + twice.text("/links/0/id"));
        String last = "id=" + twice.text("/links/1/id");
        assertThat(post(eno1 + "?op=unlink_subnet", last).text("/links/0/mode")).isEqualTo("link_up");
        assertRefused(post(eno1 + "?op=unlink_subnet", last), 400, "is not a valid id");
        assertRefused(post(NODE + "?op=deploy", ""), 400, "Node must be configured to use a network");
        assertThat(node().status()).isEqualTo("Ready");
    }

    @Test
    void whatIsFormattedOrBridgedWhileAllocatedIsDroppedAtTheRelease() {
        MaasLedger.NodeEntry before = node();
        post("machines/?op=allocate", "name=node01");
        post(part("blockdevice_set/1") + "?op=format", "fstype=xfs");
        post(
                "nodes/m00001/interfaces/?op=create_bridge",
                "name=br0&parent=" + get(NODE).text("/interface_set/0/id"));
        assertThat(node().storage()).contains("sdb 960GB xfs");
        assertThat(node().network()).containsExactly("br0 bridge(eno1) auto 127.40.0.0/24");

        maas.perform(new MaasAct.SetStatus("node01", "Ready"));

        assertThat(node().storage()).isEqualTo(before.storage());
        assertThat(node().network()).isEqualTo(before.network());
    }

    @Test
    void aDeploymentGoesOnAcrossARestartAndCanFailLate() throws Exception {
        maas.inject(Fault.once("maas.deploy", new Effect.FailBuild("Installation failed")));
        post(NODE + "?op=deploy", "distro_series=jammy");
        MaasLedger before = maas.ledger();
        stop();
        start();
        assertThat(maas.ledger()).isEqualTo(before);

        clock.advance(Duration.ofSeconds(2));

        assertThat(get(NODE).text("/status")).isEqualTo("11");
        assertThat(get(NODE).text("/error_description")).isEqualTo("Installation failed");
    }

    @Test
    void aMultipartBodyIsReadLikeAForm() {
        String body = "--b\r\nContent-Disposition: form-data; name=\"name\"\r\n\r\nnode05\r\n--b--\r\n";

        assertThat(send("POST", "machines/?op=allocate", "multipart/form-data; boundary=b", body)
                        .text("/hostname"))
                .isEqualTo("node05");
    }

    @Test
    void everyRouteEndsInASlashExceptThatOfOnePartition() {
        String partition = part("blockdevice_set/0/partitions/0");

        assertRefused(post(partition + "/?op=unmount", ""), 404, "Unknown API endpoint: " + partition + "/.");
        assertRefused(get("machines"), 404, "Unknown API endpoint: /MAAS/api/2.0/machines.");
        assertThat(post(partition + "?op=unmount", "").status()).isEqualTo(200);
    }

    @Test
    void aUserWhoIsNoAdministratorIsRefusedWithoutAWord() {
        user = "guest";

        assertThat(List.of(
                        post(NODE + "?op=set_storage_layout", "storage_layout=lvm"),
                        post(part("interface_set/0") + "?op=unlink_subnet", "id=1")))
                .extracting(Response::status, response -> response.raw().body())
                .containsOnly(tuple(403, ""));
    }

    @ParameterizedTest
    @CsvSource({"6, muster", "4,"})
    void markBrokenClearsTheAgentNameAndKeepsTheAnnotations(int version, String owner) {
        maas.set(MaasSettings.MINOR_VERSION, version);
        post(NODE + "?op=deploy", "agent_name=a");
        post(NODE + "?op=set_workload_annotations", "team=shop");
        clock.advance(Duration.ofSeconds(2));

        maas.perform(new MaasAct.MarkBroken("node01", "fan"));
        maas.perform(new MaasAct.MarkFixed("node01"));

        assertThat(node().status()).isEqualTo("Deployed");
        assertThat(node().agentName()).isEmpty();
        assertThat(node().owner()).isEqualTo(owner);
        assertThat(node().annotations()).containsKey("team");
    }

    @Test
    void theSitesErasureReplacesTheOneAskedFor() {
        maas.set(MaasSettings.SITE_CONFIG, List.of(MaasSettings.ERASE_ON_RELEASE, MaasSettings.ERASE_QUICKLY));
        post(NODE + "?op=deploy", "distro_series=ubuntu/22.04");
        assertThat(node().series()).isEqualTo("ubuntu/jammy");

        post(NODE + "?op=release", "erase=true&secure_erase=true");

        assertThat(node().erasures()).containsExactly("quick");
    }

    @Test
    void powerOnDeploysAnAllocatedNodeAndReplacesTheUserDataOfADeployedOne() {
        assertRefused(post(NODE + "?op=power_on", ""), 409, "hasn't been allocated");
        maas.perform(new MaasAct.TakeNode("node01", "muster"));
        post(NODE + "?op=power_on", "");
        assertThat(node().status()).isEqualTo("Deploying");

        maas.perform(new MaasAct.SetStatus("node01", "Ready"));
        maas.perform(new MaasAct.DeployNode("node01", "muster", Map.of(), "hello"));
        assertThat(post(NODE + "?op=power_off", "").text("/power_state")).isEqualTo("on");
        assertThat(get(NODE + "?op=query_power_state").text("/state")).isEqualTo("off");
        assertThat(node().userData()).isEqualTo("hello");
        post(NODE + "?op=power_on", "");
        assertThat(node().status()).isEqualTo("Deployed");
        assertThat(node().userData()).isEmpty();

        maas.perform(new MaasAct.SetDefect("node01", MaasAct.Defect.IN_MEMORY));
        post(NODE + "?op=power_on", "");
        assertThat(node().status()).isEqualTo("Deploying");
    }

    private MaasLedger.NodeEntry node() {
        return maas.ledger().node("node01");
    }

    private String part(String pointer) {
        return get(NODE).text("/" + pointer + "/resource_uri");
    }

    private static void assertRefused(Response response, int status, String words) {
        assertThat(response.raw().body()).contains(words);
        assertThat(response.status()).isEqualTo(status);
    }

    private Response get(String path) {
        return send("GET", path, "text/plain", "");
    }

    private Response post(String path, String form) {
        return send("POST", path, "application/x-www-form-urlencoded", form);
    }

    private Response send(String method, String path, String type, String body) {
        String signature =
                "OAuth oauth_signature_method=\"PLAINTEXT\", oauth_consumer_key=\"consumer-%s\", oauth_token=\"token-%s\", "
                        + "oauth_signature=\"%%26simulated-token-secret\", oauth_nonce=\"%d\", oauth_timestamp=\"%d\"";
        HttpRequest request = HttpRequest.newBuilder(
                        simulator.url(Maas.KIND).resolve("/MAAS/api/2.0/").resolve(path))
                .timeout(Duration.ofMinutes(1))
                .header(
                        "Authorization",
                        signature.formatted(
                                user, user, ++nonce, clock.instant().plus(skew).getEpochSecond()))
                .header("Content-Type", type)
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return new Response(
                HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join());
    }
}
