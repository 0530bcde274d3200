package io.muster.clouds.maas;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Instance;
import io.muster.provisioning.cloud.Adoption;
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.Sighting;
import io.muster.provisioning.cloud.Sighting.Condition;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.maas.Maas;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.maas.control.MaasLedger;
import io.muster.simulator.maas.control.MaasSettings;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An adopted node has no agent name of ours, and a forgotten one keeps its own. Neither may mislead a list or a release. */
class MaasAdoptionTest extends MaasFixture {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aForgottenNodeIsNeverListedFoundOrReleasedThoughItKeepsItsAgentName(boolean deploy) {
        Job job = deploy ? deployed(job()) : configured("erase: true");
        Sighting before = cloud.find(job).orElseThrow();

        assertThat(adoption().unmark(job)).isTrue();

        assertThat(node().agentName()).isEqualTo(job.token());
        assertThat(node().annotations()).containsOnlyKeys("muster-revoked");
        assertIsNotOurs(job, before);
    }

    @Test
    void aStrayThatIsAdoptedAndForgottenDoesNotFallBackToItsMaker() {
        Job maker = deployed(job());
        Sighting before = cloud.find(maker).orElseThrow();
        Job adopter = adopted("labels: {}");
        assertThat(remove(maker)).isFalse();
        discard(before);
        assertThat(node().status()).isEqualTo("Deployed");

        adoption().unmark(adopter);

        assertIsNotOurs(maker, before);
        assertIsNotOurs(adopter, before);
    }

    @Test
    void aNodeThatHasLostItsAnnotationsStillShowsWhoMadeIt() {
        control().inject(Fault.once("maas.annotate", new Effect.Answer(500, "Down")));
        Job maker = created(job());
        control().perform(new MaasAct.SetStatus(NODE, "Deployed"));

        Adoption.Candidate candidate = adoption().inspect(NODE).orElseThrow().candidate();
        assertThat(candidate.installation()).isEqualTo(INSTALLATION);
        assertThat(candidate.token()).isEqualTo(maker.token());
        adopted("labels: {}");
        assertThat(cloud.find(maker)).isEmpty();
    }

    @Test
    void adoptingAndForgettingLeaveAnotherToolsNodeAsItWas() {
        deployElsewhere("theirs");
        MaasLedger.NodeEntry before = node();

        Job job = adopted("labels: {}");
        connect(Permit.CALL_TIMEOUT);
        Instance inspected = adoption().inspect(before.systemId()).orElseThrow().instance();
        assertThat(inspected.hostname()).isEqualTo(NODE);
        assertThat(finish(job)).isEqualTo(inspected);
        assertThat(cloud.list(INSTALLATION, Set.of(job.token())))
                .extracting(Sighting::instance)
                .containsExactly(inspected);
        adoption().unmark(job);

        assertThat(node()).usingRecursiveComparison().ignoringFields("writes").isEqualTo(before);
    }

    @Test
    void aReleaseOfAnAdoptedNodeErasesAsAskedAndLeavesItsStorageAndNetwork() {
        Job maker = deployed(job("""
                maas: {hostname: node07, storage: {layout: lvm},
                  interfaces: [{name: bond0, bond: {parents: [eno1, eno2]}, subnet: pxe, address: 10.0.0.78}]}"""));
        adoption().unmark(maker);
        MaasLedger.NodeEntry before = node();
        Job job = adopted("maas: {erase: quick}");

        assertThat(changesBy(() -> removeFully(job))).isEmpty();

        assertThat(node().status()).isEqualTo("Ready");
        assertThat(node().erasures()).containsExactly("quick");
        assertThat(node().network()).isEqualTo(before.network());
        assertThat(node().storage()).isEqualTo(before.storage());
    }

    @Test
    void marksThatOutliveTheAdoptedAllocationReleaseNothing() {
        deployElsewhere("");
        Job job = adopted("labels: {}");
        Sighting before = cloud.find(job).orElseThrow();
        control().set(MaasSettings.MINOR_VERSION, 4);
        control().perform(new MaasAct.MarkBroken(NODE, "fan"));
        assertThat(cloud.find(job).orElseThrow().condition()).isEqualTo(Condition.FAILED);
        control().perform(new MaasAct.SetStatus(NODE, "Ready"));
        deployElsewhere("");
        assertThat(node().annotations()).containsValue(job.token());

        assertThat(cloud.find(job)).isEmpty();
        assertThat(remove(job)).isFalse();
        discard(before);

        assertThat(node().status()).isEqualTo("Deployed");
    }

    @Test
    void onlyAnUnlockedDeployedNodeOfOurOwnUserIsAdopted() {
        control().perform(new MaasAct.DeployNode("node01", "operator", Map.of(), ""));
        control().perform(new MaasAct.TakeNode("node02", Maas.USER));
        deployElsewhere("");
        control().perform(new MaasAct.SetLocked(NODE, true));

        Map.of(
                        "node01",
                        "does not belong to user muster",
                        "node02",
                        "is Allocated",
                        "node03",
                        "is Ready",
                        NODE,
                        "is locked")
                .forEach((node, reason) -> {
                    CloudError error = failureOf(() -> adoption().inspect(node)).error();
                    assertThat(error.code()).isEqualTo(Finding.NOT_ADOPTABLE.code());
                    assertThat(error.message()).contains(reason);
                });
        assertThat(adoption().all()).extracting(Adoption.Candidate::name).containsExactly(NODE);
        assertThat(adoption().inspect("node99")).isEmpty();
    }

    @Test
    void aNodeThatHasBeenReleasedCannotBeHandedBack() {
        Job job = deployed(job());
        control().perform(new MaasAct.SetStatus(NODE, "Ready"));

        assertThat(adoption().unmark(job)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            image: ubuntu/24.04, zone: az1, size: {cores: 8, memoryGb: 32} | ''
            image: ubuntu                                                  | ''
            image: jammy, zone: az2, size: {cores: 9}                      | image size zone
            """)
    void anAdoptedNodeIsComparedWithItsEntry(String keys, String unmet) {
        deployElsewhere("");
        Adoption.Found found = adoption().inspect(NODE).orElseThrow();

        assertThat(String.join(
                        " ",
                        found.traits().keysUnmetBy(spec(keys), found.instance().zone())))
                .isEqualTo(unmet);
    }

    private void assertIsNotOurs(Job job, Sighting earlier) {
        connect(Permit.CALL_TIMEOUT);
        MaasLedger.NodeEntry before = node();
        assertThat(cloud.list(INSTALLATION, Set.of())).isEmpty();
        assertThat(cloud.list(INSTALLATION, Set.of(job.token()))).isEmpty();
        assertThat(cloud.find(job)).isEmpty();
        assertThat(remove(job)).isFalse();
        discard(earlier);
        assertThat(node()).isEqualTo(before);
    }

    private Adoption adoption() {
        return cloud.adoption().orElseThrow();
    }
}
