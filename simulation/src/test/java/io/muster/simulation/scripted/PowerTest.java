package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import io.muster.simulation.clouds.Call;
import io.muster.simulation.clouds.Project;
import io.muster.simulation.clouds.Resource;
import org.junit.jupiter.api.Test;

class PowerTest {
    private final Scenario muster = new Scenario();
    private final Project cloud = muster.cloud;

    private Resource stopped(String keys) {
        muster.apply("name: web" + keys);
        muster.await("web", Phase.PROVISIONED);
        muster.ask("stop: web");
        muster.await("web", Phase.STOPPED);
        return muster.instanceOf("web");
    }

    @Test
    void aStartThatMeetsAFullZoneWaitsInAHoldAndKeepsItsInstance() {
        Resource server = stopped(", zone: [a, b]");
        cloud.troubles.fullZones.add("a");

        muster.ask("start: web");
        muster.runUntil(() -> muster.status("web").hold() != null);
        assertThat(muster.status("web").hold()).isEqualTo("lab/capacity/small in a");
        muster.restart();
        for (int second = 0; second < 3600; second++) {
            muster.runSeconds(1);
            assertThat(muster.status("web").hasWarning(Warning.OVERDUE)).isFalse();
        }
        assertThat(server.off).isTrue();

        cloud.troubles.fullZones.clear();
        muster.await("web", Phase.PROVISIONED);
        assertThat(server.off).isFalse();
        assertThat(cloud.everMade()).containsExactly(server);
    }

    @Test
    void aStartOverQuotaResumesOnceThereIsRoom() {
        Resource server = stopped("");
        cloud.troubles.coreQuota = 0;
        muster.ask("start: web");
        muster.runSeconds(600);
        assertThat(muster.status("web").hold()).isEqualTo("lab/quota/cores");
        assertThat(cloud.calls(Call.START)).isEqualTo(1);

        cloud.troubles.coreQuota = 1;
        muster.runSeconds(30);

        assertThat(server.off).isFalse();
    }

    @Test
    void aStartThatIsRefusedForGoodLeavesItStoppedAndSaysWhy() {
        Resource server = stopped("");
        cloud.troubles.refuse(Call.START, 400, "Invalid input for field/attribute x.");

        muster.ask("start: web");
        muster.runSeconds(7200);

        assertThat(muster.status("web").phase()).isEqualTo(Phase.STOPPED);
        assertThat(muster.status("web").error().message()).contains("Invalid input");
        assertThat(cloud.instances()).containsExactly(server);
    }

    @Test
    void anApplyStartsNothing() {
        Resource server = stopped("");

        muster.apply("name: web, labels: {team: shop}");
        muster.runSeconds(300);

        assertThat(server.off).isTrue();
        assertThat(server.labels).containsEntry("team", "shop");
        assertThat(muster.status("web").warnings()).isEmpty();
    }

    @Test
    void oneThatSomebodyStartsInTheCloudGetsAWarningAndCanBeStoppedAgain() {
        Resource server = stopped("");
        server.off = false;
        muster.runSeconds(70);
        assertThat(muster.status("web").hasWarning(Warning.NOT_STOPPED)).isTrue();

        muster.ask("stop: web");
        muster.runSeconds(20);

        assertThat(server.off).isTrue();
    }

    @Test
    void aRebootOfOneThatSomebodyHasStoppedInTheCloudIsGivenUpAndAdvisesAStart() {
        muster.apply("name: web");
        muster.await("web", Phase.PROVISIONED);
        Resource server = muster.instanceOf("web");
        server.off = true;

        muster.ask("reboot: web");
        muster.runSeconds(60);

        assertThat(server.reboots).isZero();
        assertThat(muster.status("web").phase()).isEqualTo(Phase.PROVISIONED);
        assertThat(muster.status("web").error().advice()).contains("`muster start`");

        muster.ask("start: web");
        muster.runSeconds(20);

        assertThat(server.off).isFalse();
        assertThat(muster.status("web").error()).isNull();
    }

    @Test
    void aFleetIsStoppedWithOneCallEachAndAFewLists() {
        muster.apply("name: web, count: 100");
        muster.runSeconds(10);
        int calls = cloud.allCalls();

        muster.statuses().forEach(machine -> muster.ask("stop: " + machine.name()));
        muster.runUntil(() -> muster.count(Phase.STOPPED) == 100);

        assertThat(cloud.instances()).allMatch(server -> server.off);
        assertThat(cloud.allCalls() - calls).isLessThan(120);
    }
}
