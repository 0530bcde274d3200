package io.muster.clouds.maas;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Permit;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which node an attempt gets, and why it gets none. */
class MaasChoiceTest extends MaasFixture {
    private static final String GPU = "maas: {tags: gpu}";

    @ParameterizedTest
    @ValueSource(strings = {"Deployed", "Releasing failed", "Releasing", "Allocated", "Broken", "Commissioning"})
    void aNamedNodeThatIsNotReadyIsBusyInTheSameWordsEachTimeAndGetsNoWrite(String status) {
        control().perform(new MaasAct.SetStatus(NODE, status));

        CloudException failure = failureOf(this::job);

        assertThat(failure.error().code()).isEqualTo(Finding.BUSY.code());
        assertThat(failure.error().message())
                .contains(status)
                .isEqualTo(failureOf(this::job).error().message());
        assertThat(node().writes()).isZero();
    }

    @Test
    void aSizeTakesTheSmallestNodeThatFitsAndThenTheNext() {
        control().perform(new MaasAct.AddNode("huge", "az1", "default", List.of(), 256, 1_048_576));
        control().perform(new MaasAct.AddNode("big", "az1", "default", List.of(), 128, 524_288));
        control().perform(new MaasAct.AddNode("lean", "az1", "default", List.of(), 128, 4096));
        String size = "size: {cores: 100, memoryGb: 300}";

        assertThat(cloud.create(job(size)).hostname()).isEqualTo("big");
        assertThat(cloud.create(job(size)).hostname()).isEqualTo("huge");

        CloudException none = failureOf(() -> job(size));
        assertThat(categoryOf(none)).isEqualTo(Category.CAPACITY);
        assertThat(none.error().message()).contains("100 cores and 307200 MiB");
    }

    @Test
    void aNodeThatMusterIsStillReleasingIsWaitedForAndNotCalledBusy() {
        remove(created(job()));

        assertThat(failureOf(this::job).error().code()).isEqualTo(Finding.NONE_FREE.code());
    }

    @Test
    void attemptsGetDifferentNodesFromOneListUntilTheirReservationsExpire() {
        List<String> nodes =
                Stream.generate(() -> nodeOf(job(GPU).launch())).limit(4).toList();

        assertThat(nodes).doesNotHaveDuplicates();
        assertThat(categoryOf(failureOf(() -> job(GPU)))).isEqualTo(Category.CAPACITY);
        assertThat(control().calls("maas.listMachines")).isEqualTo(1);
        clock.advance(Duration.ofMinutes(3));
        assertThat(nodeOf(job(GPU).launch())).isIn(nodes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maas: {}                          | node01
            zone: az2                         | node02
            maas: {cores: 9}                  | node17
            zone: az2, maas: {memory: 64GiB}  | node18
            maas: {pool: compute}             | node17
            """)
    void theSmallestNodeThatMeetsTheConstraintsIsTaken(String keys, String hostname) {
        Job job = created(job(keys));

        assertThat(control().ledger().node(hostname).agentName()).isEqualTo(job.token());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maas: {hostname: node99}                                      | no node `node99`
            maas: {tags: gup}                                             | no tag `gup`
            maas: {pool: other}                                           | no pool `other`
            zone: az9                                                     | no zone `az9`
            image: plucky                                                 | no image `plucky`
            maas: {interfaces: [{name: eno1, subnet: 10.9.9.0/24}]}       | no subnet `10.9.9.0/24`
            maas: {hostname: node07, storage: {disks: [{name: sdz}]}}     | no disk `sdz`
            maas: {hostname: node07, interfaces: [{name: eth0}]}          | no physical interface `eth0`
            """)
    void aMistypedNameIsMissingAndNotAShortage(String keys, String words) {
        CloudException failure = failureOf(() -> job(keys));

        assertThat(failure.error().message()).contains(words);
        assertThat(categoryOf(failure)).isEqualTo(Category.MISSING);
    }

    @Test
    void aNodeThatIsTakenBetweenTheCheckAndTheAllocationIsAConflictAndTheNextTryTakesAnother() {
        Job job = job(GPU);
        long lists = control().calls("maas.listMachines");
        meanwhile(() -> control().calls("maas.listMachines") > lists, new MaasAct.TakeNode("node17", "operator"));

        CloudException failure = failureOf(() -> cloud.create(job));

        assertThat(failure.error().status()).isEqualTo(409);
        assertThat(failure.outcome()).isEqualTo(Outcome.NONE);
        assertThat(categoryOf(failure)).isEqualTo(Category.CONFLICT);
        assertThat(nextNodeOf(job)).isNotEqualTo(nodeOf(job.launch()));
    }

    @Test
    void afterAFailedDeploymentTheNextAttemptTakesAnotherNode() {
        control().inject(Fault.once("maas.deploy", new Effect.FailBuild("Installation failed")));
        Job job = deploying(job(GPU));
        letTimePass();
        assertThat(diagnosis(cloud.find(job).orElseThrow().fault()).category()).isEqualTo(Category.TRANSIENT);

        removeFully(job);

        assertThat(nextNodeOf(job)).isNotEqualTo(job.instanceId());
    }

    @Test
    void machinesThatAreReleasedToChangeTheirStorageEachGetTheirOwnNodeBackEvenAfterARestart() {
        List<Job> jobs = Stream.generate(() -> created(job("maas: {deploy: false}")))
                .limit(3)
                .toList();
        connect(Permit.CALL_TIMEOUT);
        jobs.forEach(this::removeFully);

        assertThat(nodeOf(job("maas: {}").launch()))
                .isNotIn(jobs.stream().map(Job::instanceId).toList());
        for (Job job : List.of(jobs.get(2), jobs.get(0), jobs.get(1))) {
            assertThat(nextNodeOf(job)).isEqualTo(job.instanceId());
        }
    }

    @Test
    void aUserWhoIsNoAdministratorWaitsForAHiddenNodeAndIsDeniedStorage() throws IOException {
        Path key = simulator.accountsFile().resolveSibling("maas-key");
        Files.copy(key.resolveSibling("maas-guest-key"), key, StandardCopyOption.REPLACE_EXISTING);
        connect(Permit.CALL_TIMEOUT);
        control().perform(new MaasAct.SetStatus(NODE, "Deployed"));

        assertThat(categoryOf(failureOf(this::job))).isEqualTo(Category.CONFLICT);
        assertThat(categoryOf(failureOf(() -> job("maas: {storage: {layout: lvm}}"))))
                .isEqualTo(Category.PERMISSION);
    }

    @Test
    void aRevokedKeyIsAMatterOfCredentials() {
        control().set(MaasSettings.TOKEN_SECRET, "another");

        assertThat(categoryOf(failureOf(cloud::identity))).isEqualTo(Category.CREDENTIALS);
    }

    @Test
    void aReadThatIsTriedAgainIsSignedWithANewNonce() {
        control().inject(Fault.once("maas.whoami", new Effect.GatewayError(502)));

        assertThat(cloud.identity()).endsWith("/MAAS as muster");
        assertThat(control().calls("maas.whoami")).isEqualTo(2);
    }

    private String nextNodeOf(Job job) {
        return nodeOf(cloud.namedNodes()
                .orElseThrow()
                .reserve(job.name(), job.spec(), job.launch().placement()));
    }

    private static String nodeOf(Launch launch) {
        return launch.ids().get(Resolver.NODE);
    }

    @ParameterizedTest
    @CsvSource({
        "ubuntu/24.04, ubuntu/noble",
        "22.04, ubuntu/jammy",
        "ubuntu, ubuntu/noble",
        "custom/base, custom/base",
        "bas, custom/base"
    })
    void anImageIsFoundByEveryNameThatMaasTakesEvenBeforeItHadAliases(String given, String series) {
        control().set(MaasSettings.MINOR_VERSION, 4);

        deploying(job("image: '" + given + "', maas: {hostname: node07}"));

        assertThat(node().series()).isEqualTo(series);
    }

    @ParameterizedTest
    @CsvSource({"NO_LINK, is linked to no subnet", "NO_POWER_TYPE, has no power type", "OTHER_ARCHITECTURE, is arm64"})
    void aNodeThatCannotBeDeployedIsPassedOverAndNamedIfItIsTheLast(MaasAct.Defect defect, String why) {
        control().perform(new MaasAct.SetDefect("node17", defect));
        String keys = "image: noble, zone: az1, maas: {tags: [gpu]}";

        deployed(job(keys));

        assertThat(control().ledger().node("node19").status()).isEqualTo("Deployed");
        assertThat(failureOf(() -> job(keys)).error().message()).contains("Node node17 would fit, but it " + why);
        assertThat(control().ledger().node("node17").writes()).isZero();
    }

    @Test
    void aNodeWithoutARootFilesystemIsPassedOver() {
        control().perform(new MaasAct.SetLayout("node01", "blank"));

        deployed(job("maas: {tags: [small]}"));

        assertThat(control().ledger().node("node02").status()).isEqualTo("Deployed");
    }

    @Test
    void aUserWhoIsNoAdministratorAllocatesNothingThatItCouldNotConfigure() throws IOException {
        Files.copy(
                directory.resolve("maas-guest-key"),
                directory.resolve("maas-key"),
                StandardCopyOption.REPLACE_EXISTING);
        connect(Permit.CALL_TIMEOUT);

        CloudException failure = failureOf(() -> configuring("interfaces: [{name: eno2, subnet: apps}]"));

        assertThat(categoryOf(failure)).isEqualTo(Category.PERMISSION);
        assertThat(failure.error().message()).contains("guest is no administrator");
        assertThat(node().writes()).isZero();
        configured("interfaces: [{name: eno1, subnet: loopback}]");
        assertThat(node().owner()).isEqualTo("guest");
    }

    @Test
    void aListFarLargerThanAnyReplyMayBeIsRead() {
        String node = """
{"system_id": "n%d", "hostname": "big%1$d", "status": 4, "status_name": "Ready", "locked": false, "cpu_count": 1,
 "memory": 1, "zone": {"name": "z"}, "tag_names": [], "ip_addresses": [], "workload_annotations": {},
 "blockdevice_set": [], "interface_set": [], "hardware_info": "%s"}""";
        String list = IntStream.range(0, 2000)
                .mapToObj(i -> node.formatted(i, "x".repeat(26_500)))
                .collect(joining(",", "[", "]"));
        control().inject(Fault.once("maas.listMachines", new Effect.Answer(200, list)));

        assertThat(job("maas: {deploy: false}").launch().ids()).containsEntry(Resolver.NODE, "n0");
    }
}
