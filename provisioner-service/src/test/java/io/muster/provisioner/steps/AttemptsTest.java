package io.muster.provisioner.steps;

import static io.muster.core.lifecycle.Phase.DESTROYED;
import static io.muster.core.lifecycle.Phase.DESTROYING;
import static io.muster.core.lifecycle.Phase.FAILED;
import static io.muster.core.lifecycle.Phase.PROVISIONED;
import static io.muster.core.lifecycle.Phase.PROVISIONING;
import static io.muster.core.lifecycle.Phase.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.diagnosis.Category;
import io.muster.core.event.Warning;
import io.muster.core.spec.MachineSpec;
import io.muster.provisioner.cloud.Job;
import io.muster.provisioner.cloud.Sighting;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AttemptsTest {
    private final Rig rig = new Rig();
    private final FakeCloud cloud = rig.cloud;

    @Test
    void aFleetCostsOneCreateEachAndAFewLists() {
        rig.apply("name: web, count: 100");
        rig.runSeconds(10);

        assertThat(rig.count(PROVISIONED)).isEqualTo(100);
        assertThat(cloud.calls("create")).isEqualTo(100);
        assertThat(cloud.allCalls()).isLessThan(115);
    }

    @Test
    void aCreateWhoseReplyIsLostIsFoundAndNotRepeated() {
        cloud.loseNextCreate(Duration.ofSeconds(45));
        rig.apply("name: web");
        rig.runSeconds(70);

        assertThat(cloud.everMade).hasSize(1);
        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(rig.status("web").instanceId()).isEqualTo(cloud.everMade.get(0).id);
    }

    @Test
    void aCreateThatLeftNoTraceIsRepeatedOnlyAfterTheSettleTime() {
        cloud.loseNextCreate(null);
        rig.apply("name: web");
        rig.runSeconds(30);
        rig.retry("web");
        rig.runSeconds(29);
        assertThat(cloud.calls("create")).isEqualTo(1);

        rig.runSeconds(20);
        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(cloud.everMade).hasSize(1);
    }

    @Test
    void whatALostCreateMadeBesidesItsInstanceIsDeleted() {
        cloud.loseNextCreate(null);
        rig.apply("name: web");
        rig.runSeconds(1);
        cloud.parts.add(rig.expected("web").attempt().token());
        rig.runUntil(() -> rig.status("web").phase() == PROVISIONED);

        assertThat(cloud.parts).isEmpty();
    }

    @Test
    void aFailedLookupDoesNotSettleAnUnknownOutcome() {
        cloud.loseNextCreate(Duration.ZERO);
        cloud.refusals.put("list", FakeCloud.error(404, "Not Found"));
        rig.apply("name: web, giveUpAfter: 1m");
        rig.runSeconds(600);

        assertThat(rig.status("web").phase()).isEqualTo(SUSPENDED);
        assertThat(cloud.calls("create")).isEqualTo(1);
    }

    @Test
    void aCloudThatDeduplicatesSettlesALostReplyAtOnce() {
        cloud.deduplicates = true;
        cloud.readLag = Duration.ofSeconds(5);
        cloud.loseNextCreate(Duration.ZERO);
        rig.apply("name: web");
        rig.runSeconds(2);

        assertThat(rig.status("web").instanceId()).isEqualTo("i-0");
        assertThat(cloud.everMade).hasSize(1);
    }

    @Test
    void aRefusedReplayLeavesTheOutcomeUnknown() {
        cloud.deduplicates = true;
        cloud.loseNextCreate(Duration.ofSeconds(40));
        cloud.refuseNextCreate(FakeCloud.error(500, "No valid host was found."));
        rig.apply("name: web, zone: [a, b]");
        rig.runSeconds(90);

        assertThat(cloud.everMade)
                .singleElement()
                .satisfies(
                        server -> assertThat(server.launch.placement().zone()).isEqualTo("a"));
        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
    }

    @Test
    void aCreateThatLandsAfterItWasGivenUpIsSwept() {
        cloud.loseNextCreate(Duration.ofMinutes(5));
        rig.apply("name: web");
        rig.runSeconds(8 * 60);

        assertThat(cloud.everMade).hasSize(2);
        assertThat(cloud.servers())
                .extracting(server -> server.id)
                .containsExactly(rig.status("web").instanceId());
    }

    @Test
    void anInstanceWithOurMarkAndAnUnknownTokenIsLeftAlone() {
        rig.apply("name: web");
        rig.runSeconds(10);
        MachineSpec spec = rig.expected("web").order().spec();
        cloud.create(new Job(
                Rig.INSTALLATION, "never-logged", "web", spec, cloud.everMade.get(0).launch, null, secret -> ""));
        rig.destroy("web");
        rig.runSeconds(300);

        assertThat(cloud.servers()).extracting(server -> server.token).containsExactly("never-logged");
    }

    @Test
    void aCrashAfterTheCreateWasSentMakesNoSecondInstance() {
        rig.apply("name: web, count: 20");
        rig.runUntil(() -> cloud.everMade.size() == 5);
        rig.restart();
        rig.runSeconds(120);

        assertThat(rig.count(PROVISIONED)).isEqualTo(20);
        assertThat(cloud.everMade).hasSize(20);
    }

    @Test
    void aCleanStopLeavesNothingToSettle() {
        rig.apply("name: web, count: 20");
        rig.runUntil(() -> cloud.everMade.size() == 5);
        rig.drainAndRestart();
        rig.runSeconds(10);

        assertThat(rig.count(PROVISIONED)).isEqualTo(20);
        assertThat(cloud.everMade).hasSize(20);
    }

    @Test
    void aDestroyWaitsForAnInstanceThatReadsDoNotShowYet() {
        cloud.readLag = Duration.ofSeconds(40);
        rig.apply("name: web");
        rig.runUntil(() -> rig.status("web").instanceId() != null);
        rig.destroy("web");
        rig.runUntil(() -> rig.status("web").phase() == DESTROYED);

        assertThat(cloud.servers()).isEmpty();
    }

    @Test
    void aDestroyDoesNotWaitOutTheSettleTimeForAnInstanceThatIsListedAsGone() {
        cloud.readLag = Duration.ofSeconds(5);
        rig.apply("name: web");
        rig.runUntil(() -> rig.status("web").instanceId() != null);
        cloud.everMade.get(0).forced = Sighting.Condition.GONE;
        rig.destroy("web");
        rig.runSeconds(15);

        assertThat(rig.status("web").phase()).isEqualTo(DESTROYED);
    }

    @Test
    void notFoundInAnotherProjectDoesNotMeanGone() {
        rig.apply("name: web");
        rig.runSeconds(10);
        cloud.identity = "project-b";
        rig.runSeconds(180);
        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(rig.status("web").warnings()).extracting(Warning::kind).containsExactly("unobserved");

        rig.destroy("web");
        rig.runSeconds(600);
        assertThat(rig.status("web").phase()).isEqualTo(DESTROYING);
        assertThat(rig.status("web").error().rule()).isEqualTo("muster.identity-changed");

        cloud.identity = "project-a";
        rig.mendAccount();
        rig.runSeconds(5);
        assertThat(rig.status("web").phase()).isEqualTo(DESTROYED);
        assertThat(cloud.servers()).isEmpty();
    }

    @Test
    void aFailedInstanceIsGoneBeforeTheNextPlaceIsTried() {
        cloud.fullZones.add("a");
        cloud.deleteTime = Duration.ofSeconds(20);
        rig.apply("name: web, zone: [a, b]");
        rig.runUntil(() -> cloud.everMade.size() == 2);

        assertThat(cloud.servers())
                .singleElement()
                .satisfies(
                        server -> assertThat(server.launch.placement().zone()).isEqualTo("b"));
    }

    @Test
    void aDestroyThatIsRefusedNeverFailsAndDoesNotFillTheLog() {
        rig.apply("name: web");
        rig.runSeconds(10);
        cloud.refusals.put("remove", FakeCloud.error(400, "Never"));
        rig.destroy("web");
        rig.runSeconds(60);
        int events = rig.log.size();
        rig.runSeconds(3600);
        assertThat(rig.status("web").phase()).isEqualTo(DESTROYING);
        assertThat(rig.log).hasSize(events);

        cloud.refusals.clear();
        rig.runSeconds(20);
        assertThat(rig.status("web").phase()).isEqualTo(DESTROYED);
    }

    @Test
    void aBuildThatNeverEndsIsDeletedAndTriedAgain() {
        rig.apply("name: web");
        rig.runUntil(() -> !cloud.everMade.isEmpty());
        cloud.everMade.get(0).forced = Sighting.Condition.STARTING;
        rig.runSeconds(19 * 60);
        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONING);

        rig.runSeconds(2 * 60);
        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(cloud.servers()).extracting(server -> server.id).containsExactly("i-1");
    }

    @Test
    void aStateThatWeDoNotKnowIsAnErrorAndNoReasonToWait() {
        rig.apply("name: web");
        rig.runUntil(() -> !cloud.everMade.isEmpty());
        cloud.everMade.get(0).forced = Sighting.Condition.UNRECOGNISED;
        rig.runUntil(() -> rig.status("web").error() != null);

        assertThat(rig.status("web").error().code()).isEqualTo("Muster.UnexpectedState");
    }

    @Test
    void aRepairableFailureIsRetriedInPlace() {
        cloud.buildFaults.addAll(List.of(FakeCloud.error(500, "Try again"), FakeCloud.error(500, "Try again")));
        rig.apply("name: web");
        rig.runUntil(() -> !cloud.everMade.isEmpty());
        cloud.everMade.get(0).forced = Sighting.Condition.INCOMPLETE;
        rig.runSeconds(30);

        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(cloud.everMade).hasSize(1);
        assertThat(cloud.calls("repair")).isEqualTo(2);
    }

    @Test
    void aRunningInstanceIsKeptWhileItWaitsForItsAddress() {
        cloud.refusals.put("finish", FakeCloud.error(409, "Quota exceeded for resources: ['floatingip']."));
        rig.apply("name: web, publicIp: true");
        rig.runSeconds(120);
        assertThat(rig.status("web").phase()).isEqualTo(SUSPENDED);
        assertThat(rig.status("web").hold()).isEqualTo("lab/quota/floatingips");

        cloud.refusals.clear();
        rig.runSeconds(25);
        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(cloud.everMade).hasSize(1);
    }

    @Test
    void givingUpCleansUpAndKeepsTheLastError() {
        cloud.coreQuota = 0;
        rig.apply("name: web, giveUpAfter: 5m");
        rig.runSeconds(299);
        assertThat(rig.status("web").phase()).isEqualTo(SUSPENDED);

        rig.runSeconds(2);
        assertThat(rig.status("web").phase()).isEqualTo(FAILED);
        assertThat(rig.status("web").error().category()).isEqualTo(Category.QUOTA);
    }

    @Test
    void aMissingImageFailsAndACorrectedSpecIsTriedAtOnce() {
        rig.apply("name: web, image: typo");
        rig.runSeconds(20);
        assertThat(rig.status("web").phase()).isEqualTo(FAILED);
        assertThat(rig.status("web").error().category()).isEqualTo(Category.MISSING);

        rig.apply("name: web");
        rig.runSeconds(5);
        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
    }

    @Test
    void aNameAppliedDuringItsDestroyStartsOnceTheOldInstanceIsGone() {
        cloud.deleteTime = Duration.ofSeconds(20);
        rig.apply("name: web");
        rig.runSeconds(10);
        String formerUid = rig.status("web").uid();
        rig.destroy("web");
        rig.apply("name: web");
        rig.runUntil(() -> cloud.everMade.size() == 2);

        assertThat(cloud.servers()).hasSize(1);
        assertThat(rig.status("web").uid()).isNotEqualTo(formerUid);
    }
}
