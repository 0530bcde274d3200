package io.muster.provisioner.maas;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Launch;
import io.muster.core.event.Outcome;
import io.muster.provisioner.cloud.CloudException;
import io.muster.provisioner.cloud.Job;
import io.muster.provisioner.cloud.Permit;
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
        Job withStorage = job("maas: {storage: {layout: lvm}}");

        assertThat(categoryOf(failureOf(this::job))).isEqualTo(Category.CONFLICT);
        assertThat(categoryOf(failureOf(() -> cloud.create(withStorage)))).isEqualTo(Category.PERMISSION);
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
        return nodeOf(cloud.resolveFor(job.name(), job.spec(), job.launch().placement()));
    }

    private static String nodeOf(Launch launch) {
        return launch.ids().get(Resolver.NODE);
    }
}
