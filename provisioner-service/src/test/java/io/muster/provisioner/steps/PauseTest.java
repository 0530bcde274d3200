package io.muster.provisioner.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Phase;
import org.junit.jupiter.api.Test;

class PauseTest {
    private final Rig rig = new Rig();
    private final FakeCloud cloud = rig.cloud;

    @Test
    void aPausedAccountGetsNoCreateOrDeleteEvenOnARetryAndGoesOnWhenResumed() {
        rig.apply("name: old, count: 2");
        rig.runSeconds(10);
        rig.pause(true);
        rig.apply("name: new, count: 100, whenBusy: skip");
        rig.destroy("old-1");
        rig.runSeconds(30);
        rig.retry("new-1");
        rig.restart();
        rig.runSeconds(30);
        int events = rig.log.size();
        rig.runSeconds(3600);

        assertThat(cloud.calls("create")).isEqualTo(2);
        assertThat(cloud.calls("remove")).isZero();
        assertThat(rig.log).hasSize(events);
        assertThat(rig.statuses())
                .filteredOn(status -> !status.name().equals("old-2"))
                .extracting(MachineStatus::hold)
                .containsOnly("lab/paused");

        rig.pause(false);
        rig.runSeconds(15);
        assertThat(rig.count(Phase.PROVISIONED)).isEqualTo(101);
        assertThat(cloud.servers()).hasSize(101);
    }

    @Test
    void aPausedAccountIsStillObserved() {
        rig.apply("name: web");
        rig.runUntil(() -> !cloud.everMade.isEmpty());
        rig.pause(true);
        rig.runSeconds(10);

        assertThat(rig.status("web").phase()).isEqualTo(Phase.PROVISIONED);
    }
}
