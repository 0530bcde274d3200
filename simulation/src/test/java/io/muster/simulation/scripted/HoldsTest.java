package io.muster.simulation.scripted;

import static io.muster.core.lifecycle.Phase.PROVISIONED;
import static io.muster.core.lifecycle.Phase.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.simulation.clouds.Call;
import io.muster.simulation.clouds.Project;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HoldsTest {
    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false", "false, true"})
    void machinesOverAQuotaWaitAndResumeUnprompted(boolean givesFigures, boolean checksLate) {
        cloud.habits.givesFigures = givesFigures;
        cloud.habits.checksQuotaLate = checksLate;
        cloud.troubles.coreQuota = 2;
        muster.apply("name: web, count: 6");
        muster.runUntil(() -> muster.count(SUSPENDED) == 4 && muster.count(PROVISIONED) == 2);
        assertThat(cloud.instances()).hasSize(2);
        assertThat(muster.statuses()).extracting(MachineStatus::hold).containsOnly(null, "lab/quota/cores");

        cloud.troubles.coreQuota = 6;
        muster.runSeconds(30);
        assertThat(muster.count(PROVISIONED)).isEqualTo(6);
        assertThat(cloud.instances()).hasSize(6);
    }

    @Test
    void tenHoursOfWaitingCostCallsByTheHoldAndLogNothing() {
        cloud.troubles.coreQuota = 0;
        muster.apply("name: web, count: 1000");
        muster.runSeconds(60);
        assertThat(muster.count(SUSPENDED)).isEqualTo(1000);
        assertThat(cloud.calls(Call.CREATE)).isLessThan(40);
        int events = muster.log.size();
        int calls = cloud.allCalls();

        muster.runSeconds(10 * 3600);
        assertThat(muster.log).hasSize(events);
        assertThat(cloud.allCalls() - calls)
                .as("a probe every ten seconds and a sweep a minute")
                .isLessThanOrEqualTo(10 * (360 + 60));
    }

    @Test
    void onlyAsManyAreLetOutAsThereIsRoomFor() {
        cloud.troubles.coreQuota = 0;
        muster.apply("name: web, count: 100");
        muster.runSeconds(30);
        int creates = cloud.calls(Call.CREATE);
        cloud.troubles.coreQuota = 37;
        muster.runSeconds(120);

        assertThat(muster.count(PROVISIONED)).isEqualTo(37);
        assertThat(cloud.calls(Call.CREATE) - creates).isEqualTo(37);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSmallMachineDoesNotWaitBehindLargeOnes(boolean givesFigures) {
        cloud.habits.givesFigures = givesFigures;
        cloud.troubles.coreQuota = 1;
        muster.apply("name: big, count: 50, size: large");
        muster.runSeconds(5);
        muster.apply("name: small, count: 2");
        muster.runSeconds(6);
        assertThat(muster.count(PROVISIONED)).isEqualTo(1);

        cloud.troubles.coreQuota = 2;
        muster.runSeconds(20);
        assertThat(cloud.instances())
                .extracting(server -> server.machine)
                .containsExactlyInAnyOrder("small-1", "small-2");
    }

    @Test
    void aWaitingMachineTakesWhicheverOfItsSizesHasRoom() {
        cloud.troubles.coreQuota = 0;
        muster.apply("name: web, size: [small, large]");
        muster.runSeconds(30);
        cloud.troubles.coreQuota = 1;
        muster.runSeconds(20);

        assertThat(muster.status("web").phase()).isEqualTo(PROVISIONED);
        assertThat(muster.status("web").size()).isEqualTo("small");
    }

    @Test
    void aRetryGoesPastTheHoldAtOnce() {
        cloud.troubles.coreQuota = 0;
        muster.apply("name: web, count: 3");
        muster.runSeconds(3);
        int creates = cloud.calls(Call.CREATE);
        muster.retry("web-2");
        muster.runSeconds(1);

        assertThat(cloud.calls(Call.CREATE)).isEqualTo(creates + 1);
        assertThat(muster.status("web-2").phase()).isEqualTo(SUSPENDED);
    }

    @Test
    void aDestroyMakesRoomWithoutWaitingForTheNextProbe() {
        cloud.troubles.coreQuota = 1;
        muster.apply("name: old");
        muster.runSeconds(10);
        muster.apply("name: new");
        muster.runSeconds(1);
        muster.destroy("old");
        muster.runSeconds(4);

        assertThat(cloud.instances()).extracting(server -> server.machine).containsExactly("new");
    }

    @Test
    void aWrongPasswordIsOneHoldThatEndsWhenTheFileIsMended() {
        cloud.troubles.passwordIsWrong = true;
        muster.apply("name: web, count: 1000");
        muster.runSeconds(60);
        assertThat(muster.statuses()).extracting(MachineStatus::hold).containsOnly("lab/credentials");

        cloud.troubles.passwordIsWrong = false;
        muster.setLatency(Duration.ofMillis(500));
        muster.mendAccount();
        muster.runSeconds(15);
        assertThat(muster.count(SUSPENDED)).isZero();
        assertThat(cloud.everMade())
                .as("the cloud is too slow to have taken them all")
                .hasSizeLessThan(500);
        muster.runUntil(() -> cloud.everMade().size() == 1000);
    }

    @Test
    void aProbeThatWronglySaysAllIsWellLetsOnlyAFewMachinesOut() {
        cloud.troubles.refuse(Call.CREATE, 401, "Who are you?");
        muster.apply("name: web, count: 1000");
        muster.runSeconds(20);
        int events = muster.log.size();
        muster.runSeconds(3600);

        assertThat(muster.log.size() - events).isLessThan(5000);
    }

    @Test
    void aHoldOutlivesTheWorker() {
        cloud.troubles.coreQuota = 0;
        muster.apply("name: web, count: 5");
        muster.runSeconds(30);
        muster.restart();
        cloud.troubles.coreQuota = 5;
        muster.runSeconds(20);

        assertThat(muster.count(PROVISIONED)).isEqualTo(5);
    }

    @Test
    void aNewMachineTakesAFreePlaceWithoutAskingTheFullOne() {
        cloud.troubles.fullZones.add("a");
        muster.apply("name: first, zone: a");
        muster.runUntil(() -> muster.count(SUSPENDED) == 1);
        muster.apply("name: second, zone: [a, b]");
        muster.apply("name: third, zone: a");
        muster.runSeconds(6);

        assertThat(muster.status("second").phase()).isEqualTo(PROVISIONED);
        assertThat(muster.status("third").hold()).isEqualTo("lab/capacity/small in a");
        assertThat(cloud.everMade())
                .filteredOn(server -> server.zone.equals("a"))
                .hasSize(1);
    }

    @Test
    void aFullPlaceIsProbedByOneMachineAtATimeAndThenAllFollow() {
        cloud.troubles.fullZones.addAll(List.of("a", "b"));
        muster.apply("name: web, count: 30, zone: [a, b]");
        muster.runUntil(() -> muster.count(SUSPENDED) == 30);
        int creates = cloud.calls(Call.CREATE);
        muster.runSeconds(600);
        assertThat(cloud.calls(Call.CREATE) - creates).isBetween(10, 80);

        cloud.troubles.fullZones.remove("b");
        muster.runSeconds(180);
        assertThat(muster.count(PROVISIONED)).isEqualTo(30);
    }

    @Test
    void aMachineThatWaitsForSomethingOfItsOwnIsProbedWithoutFillingTheLog() {
        cloud.troubles.refuse(Call.RESOLVE, Finding.BUSY.error(Operation.CREATE, "The node is Deployed"));
        muster.apply("name: node");
        muster.runSeconds(60);
        int events = muster.log.size();
        muster.runSeconds(3600);
        assertThat(muster.status("node").hold()).isEqualTo("lab/machine/node");
        assertThat(muster.log).hasSize(events);

        cloud.troubles.allow(Call.RESOLVE);
        muster.runSeconds(20);
        assertThat(muster.status("node").phase()).isEqualTo(PROVISIONED);
    }

    @Test
    void aThrottledCallPausesTheWholeAccountForItsRetryAfter() {
        cloud.troubles.refuseNextCreate(
                new CloudError(Operation.CREATE, 429, null, "Slow down", List.of(), Duration.ofSeconds(30), null));
        muster.apply("name: first");
        muster.runSeconds(1);
        muster.apply("name: later, count: 20");
        muster.runSeconds(28);
        assertThat(cloud.calls(Call.CREATE)).isEqualTo(1);

        muster.runSeconds(10);
        assertThat(muster.count(PROVISIONED)).isEqualTo(21);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 500})
    void withoutFiguresAQuotaIsProbedEverMoreRarelyAndStillEnds(int machines) {
        cloud.habits.givesFigures = false;
        cloud.troubles.coreQuota = 0;
        muster.apply("name: web, count: " + machines);
        muster.runSeconds(180);

        for (int minute = 3; minute < 60; minute++) {
            assertThat(eventsIn(60)).as("in minute %d", minute).isLessThanOrEqualTo(5);
        }
        assertThat(eventsIn(3600)).isBetween(1, 30);

        cloud.troubles.coreQuota = machines;
        muster.runSeconds(11 * 60);
        assertThat(cloud.instances()).hasSize(machines);
    }

    private int eventsIn(int seconds) {
        int before = muster.log.size();
        muster.runSeconds(seconds);
        return muster.log.size() - before;
    }
}
