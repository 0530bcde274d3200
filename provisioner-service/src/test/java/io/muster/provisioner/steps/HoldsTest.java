package io.muster.provisioner.steps;

import static io.muster.core.lifecycle.Phase.PROVISIONED;
import static io.muster.core.lifecycle.Phase.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HoldsTest {
    private final Rig rig = new Rig();
    private final FakeCloud cloud = rig.cloud;

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false", "false, true"})
    void machinesOverAQuotaWaitAndResumeUnprompted(boolean givesFigures, boolean checksLate) {
        cloud.givesFigures = givesFigures;
        cloud.checksQuotaLate = checksLate;
        cloud.coreQuota = 2;
        rig.apply("name: web, count: 6");
        rig.runUntil(() -> rig.count(SUSPENDED) == 4 && rig.count(PROVISIONED) == 2);
        assertThat(cloud.servers()).hasSize(2);
        assertThat(rig.statuses()).extracting(MachineStatus::hold).containsOnly(null, "lab/quota/cores");

        cloud.coreQuota = 6;
        rig.runSeconds(30);
        assertThat(rig.count(PROVISIONED)).isEqualTo(6);
        assertThat(cloud.servers()).hasSize(6);
    }

    @Test
    void tenHoursOfWaitingCostCallsByTheHoldAndLogNothing() {
        cloud.coreQuota = 0;
        rig.apply("name: web, count: 1000");
        rig.runSeconds(60);
        assertThat(rig.count(SUSPENDED)).isEqualTo(1000);
        assertThat(cloud.calls("create")).isLessThan(40);
        int events = rig.log.size();
        int calls = cloud.allCalls();

        rig.runSeconds(10 * 3600);
        assertThat(rig.log).hasSize(events);
        assertThat(cloud.allCalls() - calls)
                .as("a probe every ten seconds and a sweep a minute")
                .isLessThanOrEqualTo(10 * (360 + 60));
    }

    @Test
    void onlyAsManyAreLetOutAsThereIsRoomFor() {
        cloud.coreQuota = 0;
        rig.apply("name: web, count: 100");
        rig.runSeconds(30);
        int creates = cloud.calls("create");
        cloud.coreQuota = 37;
        rig.runSeconds(120);

        assertThat(rig.count(PROVISIONED)).isEqualTo(37);
        assertThat(cloud.calls("create") - creates).isEqualTo(37);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSmallMachineDoesNotWaitBehindLargeOnes(boolean givesFigures) {
        cloud.givesFigures = givesFigures;
        cloud.coreQuota = 1;
        rig.apply("name: big, count: 50, size: large");
        rig.runSeconds(5);
        rig.apply("name: small, count: 2");
        rig.runSeconds(6);
        assertThat(rig.count(PROVISIONED)).isEqualTo(1);

        cloud.coreQuota = 2;
        rig.runSeconds(20);
        assertThat(cloud.servers()).extracting(server -> server.name).containsExactlyInAnyOrder("small-1", "small-2");
    }

    @Test
    void aWaitingMachineTakesWhicheverOfItsSizesHasRoom() {
        cloud.coreQuota = 0;
        rig.apply("name: web, size: [small, large]");
        rig.runSeconds(30);
        cloud.coreQuota = 1;
        rig.runSeconds(20);

        assertThat(rig.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(rig.status("web").size()).isEqualTo("small");
    }

    @Test
    void aRetryGoesPastTheHoldAtOnce() {
        cloud.coreQuota = 0;
        rig.apply("name: web, count: 3");
        rig.runSeconds(3);
        int creates = cloud.calls("create");
        rig.retry("web-2");
        rig.runSeconds(1);

        assertThat(cloud.calls("create")).isEqualTo(creates + 1);
        assertThat(rig.status("web-2").phase()).isEqualTo(SUSPENDED);
    }

    @Test
    void aDestroyMakesRoomWithoutWaitingForTheNextProbe() {
        cloud.coreQuota = 1;
        rig.apply("name: old");
        rig.runSeconds(10);
        rig.apply("name: new");
        rig.runSeconds(1);
        rig.destroy("old");
        rig.runSeconds(4);

        assertThat(cloud.servers()).extracting(server -> server.name).containsExactly("new");
    }

    @Test
    void aWrongPasswordIsOneHoldThatEndsWhenTheFileIsMended() {
        cloud.passwordIsRight = false;
        rig.apply("name: web, count: 1000");
        rig.runSeconds(60);
        assertThat(rig.statuses()).extracting(MachineStatus::hold).containsOnly("lab/credentials");

        cloud.passwordIsRight = true;
        rig.longestDelay = Duration.ofMillis(500);
        rig.mendAccount();
        rig.runSeconds(15);
        assertThat(rig.count(SUSPENDED)).isZero();
        assertThat(cloud.everMade)
                .as("the cloud is too slow to have taken them all")
                .hasSizeLessThan(500);
        rig.runUntil(() -> cloud.everMade.size() == 1000);
    }

    @Test
    void aProbeThatWronglySaysAllIsWellLetsOnlyAFewMachinesOut() {
        cloud.refusals.put("create", FakeCloud.error(401, "Who are you?"));
        rig.apply("name: web, count: 1000");
        rig.runSeconds(20);
        int events = rig.log.size();
        rig.runSeconds(3600);

        assertThat(rig.log.size() - events).isLessThan(5000);
    }

    @Test
    void aHoldOutlivesTheWorker() {
        cloud.coreQuota = 0;
        rig.apply("name: web, count: 5");
        rig.runSeconds(30);
        rig.restart();
        cloud.coreQuota = 5;
        rig.runSeconds(20);

        assertThat(rig.count(PROVISIONED)).isEqualTo(5);
    }

    @Test
    void aNewMachineTakesAFreePlaceWithoutAskingTheFullOne() {
        cloud.fullZones.add("a");
        rig.apply("name: first, zone: a");
        rig.runUntil(() -> rig.count(SUSPENDED) == 1);
        rig.apply("name: second, zone: [a, b]");
        rig.apply("name: third, zone: a");
        rig.runSeconds(6);

        assertThat(rig.status("second").phase()).isEqualTo(PROVISIONED);
        assertThat(rig.status("third").hold()).isEqualTo("lab/capacity/small in a");
        assertThat(cloud.everMade)
                .filteredOn(server -> server.launch.placement().zone().equals("a"))
                .hasSize(1);
    }

    @Test
    void aFullPlaceIsProbedByOneMachineAtATimeAndThenAllFollow() {
        cloud.fullZones.addAll(List.of("a", "b"));
        rig.apply("name: web, count: 30, zone: [a, b]");
        rig.runUntil(() -> rig.count(SUSPENDED) == 30);
        int creates = cloud.calls("create");
        rig.runSeconds(600);
        assertThat(cloud.calls("create") - creates).isBetween(10, 80);

        cloud.fullZones.remove("b");
        rig.runSeconds(180);
        assertThat(rig.count(PROVISIONED)).isEqualTo(30);
    }

    @Test
    void aMachineThatWaitsForSomethingOfItsOwnIsProbedWithoutFillingTheLog() {
        cloud.refusals.put("resolve", Finding.BUSY.error(Operation.CREATE, "The node is Deployed"));
        rig.apply("name: node");
        rig.runSeconds(60);
        int events = rig.log.size();
        rig.runSeconds(3600);
        assertThat(rig.status("node").hold()).isEqualTo("lab/machine/node");
        assertThat(rig.log).hasSize(events);

        cloud.refusals.clear();
        rig.runSeconds(20);
        assertThat(rig.status("node").phase()).isEqualTo(PROVISIONED);
    }

    @Test
    void aThrottledCallPausesTheWholeAccountForItsRetryAfter() {
        cloud.refuseNextCreate(
                new CloudError(Operation.CREATE, 429, null, "Slow down", List.of(), Duration.ofSeconds(30), null));
        rig.apply("name: first");
        rig.runSeconds(1);
        rig.apply("name: later, count: 20");
        rig.runSeconds(28);
        assertThat(cloud.calls("create")).isEqualTo(1);

        rig.runSeconds(10);
        assertThat(rig.count(PROVISIONED)).isEqualTo(21);
    }
}
