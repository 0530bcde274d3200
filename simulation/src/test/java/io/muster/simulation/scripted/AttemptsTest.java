package io.muster.simulation.scripted;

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
import io.muster.provisioning.cloud.Job;
import io.muster.provisioning.cloud.Sighting;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AttemptsTest {
    private final Scenario muster = new Scenario();
    private final FakeCloud cloud = muster.cloud;

    @Test
    void aFleetCostsOneCreateEachAndAFewLists() {
        muster.apply("name: web, count: 100");
        muster.runSeconds(10);

        assertThat(muster.count(PROVISIONED)).isEqualTo(100);
        assertThat(cloud.calls("create")).isEqualTo(100);
        assertThat(cloud.allCalls()).isLessThan(115);
    }

    @Test
    void aCreateWhoseReplyIsLostIsFoundAndNotRepeated() {
        cloud.loseNextCreate(Duration.ofSeconds(45));
        muster.apply("name: web");
        muster.runSeconds(70);

        assertThat(cloud.everMade).hasSize(1);
        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(muster.status("web").instanceId()).isEqualTo(cloud.everMade.get(0).id);
    }

    @Test
    void aCreateThatLeftNoTraceIsRepeatedOnlyAfterTheSettleTime() {
        cloud.loseNextCreate(null);
        muster.apply("name: web");
        muster.runSeconds(30);
        muster.retry("web");
        muster.runSeconds(29);
        assertThat(cloud.calls("create")).isEqualTo(1);

        muster.runSeconds(20);
        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(cloud.everMade).hasSize(1);
    }

    @Test
    void whatALostCreateMadeBesidesItsInstanceIsDeleted() {
        cloud.loseNextCreate(null);
        muster.apply("name: web");
        muster.runSeconds(1);
        cloud.parts.add(muster.expected("web").attempt().token());
        muster.runUntil(() -> muster.status("web").phase() == PROVISIONED);

        assertThat(cloud.parts).isEmpty();
    }

    @Test
    void aFailedLookupDoesNotSettleAnUnknownOutcome() {
        cloud.loseNextCreate(Duration.ZERO);
        cloud.refusals.put("list", FakeCloud.error(404, "Not Found"));
        muster.apply("name: web, giveUpAfter: 1m");
        muster.runSeconds(600);

        assertThat(muster.status("web").phase()).isEqualTo(SUSPENDED);
        assertThat(cloud.calls("create")).isEqualTo(1);
    }

    @Test
    void aCloudThatDeduplicatesSettlesALostReplyAtOnce() {
        cloud.deduplicates = true;
        cloud.readLag = Duration.ofSeconds(5);
        cloud.loseNextCreate(Duration.ZERO);
        muster.apply("name: web");
        muster.runSeconds(2);

        assertThat(muster.status("web").instanceId()).isEqualTo("i-0");
        assertThat(cloud.everMade).hasSize(1);
    }

    @Test
    void aRefusedReplayLeavesTheOutcomeUnknown() {
        cloud.deduplicates = true;
        cloud.loseNextCreate(Duration.ofSeconds(40));
        cloud.refuseNextCreate(FakeCloud.error(500, "No valid host was found."));
        muster.apply("name: web, zone: [a, b]");
        muster.runSeconds(90);

        assertThat(cloud.everMade)
                .singleElement()
                .satisfies(
                        server -> assertThat(server.launch.placement().zone()).isEqualTo("a"));
        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
    }

    @Test
    void aCreateThatLandsAfterItWasGivenUpIsSwept() {
        cloud.loseNextCreate(Duration.ofMinutes(5));
        muster.apply("name: web");
        muster.runSeconds(8 * 60);

        assertThat(cloud.everMade).hasSize(2);
        assertThat(cloud.servers())
                .extracting(server -> server.id)
                .containsExactly(muster.status("web").instanceId());
    }

    @Test
    void anInstanceWithOurMarkAndAnUnknownTokenIsLeftAlone() {
        muster.apply("name: web");
        muster.runSeconds(10);
        MachineSpec spec = muster.expected("web").order().spec();
        cloud.create(new Job(
                muster.installation(), "never-logged", "web", spec, cloud.everMade.get(0).launch, null, secret -> ""));
        muster.destroy("web");
        muster.runSeconds(300);

        assertThat(cloud.servers()).extracting(server -> server.token).containsExactly("never-logged");
    }

    @Test
    void aCrashAfterTheCreateWasSentMakesNoSecondInstance() {
        muster.apply("name: web, count: 20");
        muster.runUntil(() -> cloud.everMade.size() == 5);
        muster.restart();
        muster.runSeconds(120);

        assertThat(muster.count(PROVISIONED)).isEqualTo(20);
        assertThat(cloud.everMade).hasSize(20);
    }

    @Test
    void aCleanStopLeavesNothingToSettle() {
        muster.apply("name: web, count: 20");
        muster.runUntil(() -> cloud.everMade.size() == 5);
        muster.drainAndRestart();
        muster.runSeconds(10);

        assertThat(muster.count(PROVISIONED)).isEqualTo(20);
        assertThat(cloud.everMade).hasSize(20);
    }

    @Test
    void aDestroyWaitsForAnInstanceThatReadsDoNotShowYet() {
        cloud.readLag = Duration.ofSeconds(40);
        muster.apply("name: web");
        muster.runUntil(() -> muster.status("web").instanceId() != null);
        muster.destroy("web");
        muster.runUntil(() -> muster.status("web").phase() == DESTROYED);

        assertThat(cloud.servers()).isEmpty();
    }

    @Test
    void aDestroyDoesNotWaitOutTheSettleTimeForAnInstanceThatIsListedAsGone() {
        cloud.readLag = Duration.ofSeconds(5);
        muster.apply("name: web");
        muster.runUntil(() -> muster.status("web").instanceId() != null);
        cloud.everMade.get(0).forced = Sighting.Condition.GONE;
        muster.destroy("web");
        muster.runSeconds(15);

        assertThat(muster.status("web").phase()).isEqualTo(DESTROYED);
    }

    @Test
    void notFoundInAnotherProjectDoesNotMeanGone() {
        muster.apply("name: web");
        muster.runSeconds(10);
        cloud.identity = "project-b";
        muster.runSeconds(180);
        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(muster.status("web").warnings()).extracting(Warning::kind).containsExactly("unobserved");

        muster.destroy("web");
        muster.runSeconds(600);
        assertThat(muster.status("web").phase()).isEqualTo(DESTROYING);
        assertThat(muster.status("web").error().rule()).isEqualTo("muster.identity-changed");

        cloud.identity = "project-a";
        muster.mendAccount();
        muster.runSeconds(5);
        assertThat(muster.status("web").phase()).isEqualTo(DESTROYED);
        assertThat(cloud.servers()).isEmpty();
    }

    @Test
    void aFailedInstanceIsGoneBeforeTheNextPlaceIsTried() {
        cloud.fullZones.add("a");
        cloud.deleteTime = Duration.ofSeconds(20);
        muster.apply("name: web, zone: [a, b]");
        muster.runUntil(() -> cloud.everMade.size() == 2);

        assertThat(cloud.servers())
                .singleElement()
                .satisfies(
                        server -> assertThat(server.launch.placement().zone()).isEqualTo("b"));
    }

    @Test
    void aDestroyThatIsRefusedNeverFailsAndDoesNotFillTheLog() {
        muster.apply("name: web");
        muster.runSeconds(10);
        cloud.refusals.put("remove", FakeCloud.error(400, "Never"));
        muster.destroy("web");
        muster.runSeconds(60);
        int events = muster.log.size();
        muster.runSeconds(3600);
        assertThat(muster.status("web").phase()).isEqualTo(DESTROYING);
        assertThat(muster.log).hasSize(events);

        cloud.refusals.clear();
        muster.runSeconds(20);
        assertThat(muster.status("web").phase()).isEqualTo(DESTROYED);
    }

    @Test
    void aBuildThatNeverEndsIsDeletedAndTriedAgain() {
        muster.apply("name: web");
        muster.runUntil(() -> !cloud.everMade.isEmpty());
        cloud.everMade.get(0).forced = Sighting.Condition.STARTING;
        muster.runSeconds(19 * 60);
        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONING);

        muster.runSeconds(2 * 60);
        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(cloud.servers()).extracting(server -> server.id).containsExactly("i-1");
    }

    @Test
    void aStateThatWeDoNotKnowIsAnErrorAndNoReasonToWait() {
        muster.apply("name: web");
        muster.runUntil(() -> !cloud.everMade.isEmpty());
        cloud.everMade.get(0).forced = Sighting.Condition.UNRECOGNISED;
        muster.runUntil(() -> muster.status("web").error() != null);

        assertThat(muster.status("web").error().code()).isEqualTo("Muster.UnexpectedState");
    }

    @Test
    void aRepairableFailureIsRetriedInPlace() {
        cloud.buildFaults.addAll(List.of(FakeCloud.error(500, "Try again"), FakeCloud.error(500, "Try again")));
        muster.apply("name: web");
        muster.runUntil(() -> !cloud.everMade.isEmpty());
        cloud.everMade.get(0).forced = Sighting.Condition.INCOMPLETE;
        muster.runSeconds(30);

        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(cloud.everMade).hasSize(1);
        assertThat(cloud.calls("repair")).isEqualTo(2);
    }

    @Test
    void aRunningInstanceIsKeptWhileItWaitsForItsAddress() {
        cloud.refusals.put("finish", FakeCloud.error(409, "Quota exceeded for resources: ['floatingip']."));
        muster.apply("name: web, publicIp: true");
        muster.runSeconds(120);
        assertThat(muster.status("web").phase()).isEqualTo(SUSPENDED);
        assertThat(muster.status("web").hold()).isEqualTo("lab/quota/floatingips");

        cloud.refusals.clear();
        muster.runSeconds(25);
        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(cloud.everMade).hasSize(1);
    }

    @Test
    void givingUpCleansUpAndKeepsTheLastError() {
        cloud.coreQuota = 0;
        muster.apply("name: web, giveUpAfter: 5m");
        muster.runSeconds(299);
        assertThat(muster.status("web").phase()).isEqualTo(SUSPENDED);

        muster.runSeconds(2);
        assertThat(muster.status("web").phase()).isEqualTo(FAILED);
        assertThat(muster.status("web").error().category()).isEqualTo(Category.QUOTA);
    }

    @Test
    void aMissingImageFailsAndACorrectedSpecIsTriedAtOnce() {
        muster.apply("name: web, image: typo");
        muster.runSeconds(20);
        assertThat(muster.status("web").phase()).isEqualTo(FAILED);
        assertThat(muster.status("web").error().category()).isEqualTo(Category.MISSING);

        muster.apply("name: web");
        muster.runSeconds(5);
        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
    }

    @Test
    void aNameAppliedDuringItsDestroyStartsOnceTheOldInstanceIsGone() {
        cloud.deleteTime = Duration.ofSeconds(20);
        muster.apply("name: web");
        muster.runSeconds(10);
        String formerUid = muster.status("web").uid();
        muster.destroy("web");
        muster.apply("name: web");
        muster.runUntil(() -> cloud.everMade.size() == 2);

        assertThat(cloud.servers()).hasSize(1);
        assertThat(muster.status("web").uid()).isNotEqualTo(formerUid);
    }
}
