package io.muster.provisioner.steps;

import static io.muster.core.lifecycle.Phase.FAILED;
import static io.muster.core.lifecycle.Phase.PROVISIONED;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Warning;
import io.muster.provisioner.cloud.Sighting;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WatchingTest {
    private final Rig rig = new Rig();
    private final FakeCloud cloud = rig.cloud;

    @BeforeEach
    void provision() {
        rig.apply("name: web, count: 50, labels: {team: shop}");
        rig.runSeconds(10);
    }

    @Test
    void aRoundCostsOneListAndOneCallForEachImageAndLogsNothing() {
        int calls = cloud.allCalls();
        int events = rig.log.size();
        rig.runSeconds(600);

        assertThat(cloud.allCalls() - calls).isEqualTo(20);
        assertThat(rig.log).hasSize(events);
    }

    @Test
    void aDeletedImageIsAWarningAndNothingMore() {
        cloud.images.clear();
        rig.runSeconds(60);

        assertThat(rig.statuses()).allSatisfy(status -> {
            assertThat(status.phase()).isEqualTo(PROVISIONED);
            assertThat(status.warnings()).extracting(Warning::kind).containsExactly("image-gone");
        });
    }

    @Test
    void anImageServiceThatFailsHidesNothingElse() {
        cloud.refusals.put("hasImage", FakeCloud.error(503, "Down"));
        cloud.vanish(cloud.everMade.get(0));
        rig.runSeconds(60);

        assertThat(rig.count(FAILED)).isEqualTo(1);
        assertThat(rig.statuses())
                .allSatisfy(status -> assertThat(status.warnings()).isEmpty());
    }

    @Test
    void aVanishedInstanceFailsTheMachineUntilARetryRebuildsIt() {
        FakeCloud.Server server = cloud.everMade.get(0);
        cloud.vanish(server);
        rig.runSeconds(600);
        assertThat(rig.status(server.name).phase()).isEqualTo(FAILED);
        assertThat(rig.status(server.name).error().advice()).contains("muster retry " + server.name);
        assertThat(cloud.servers()).hasSize(49);

        rig.retry(server.name);
        rig.runSeconds(10);
        assertThat(rig.count(PROVISIONED)).isEqualTo(50);
        assertThat(cloud.servers()).hasSize(50);
    }

    @Test
    void anInstanceOfWhichOnlyAPartIsLeftHasVanishedAndIsNotMadeAgain() {
        FakeCloud.Server server = cloud.everMade.get(0);
        int finishes = cloud.calls("finish");
        server.forced = Sighting.Condition.INCOMPLETE;
        server.state = Sighting.NOT_MADE;
        rig.runSeconds(600);

        assertThat(rig.status(server.name).phase()).isEqualTo(FAILED);
        assertThat(cloud.calls("finish")).isEqualTo(finishes);
    }

    @ParameterizedTest
    @EnumSource(names = {"IDLE", "INCOMPLETE", "FAILED", "UNREACHABLE", "UNRECOGNISED"})
    void anInstanceThatStopsRunningIsKeptWithAWarningThatGoesWhenItRuns(Sighting.Condition condition) {
        FakeCloud.Server server = cloud.everMade.get(0);
        server.forced = condition;
        rig.runSeconds(3600);
        assertThat(rig.status(server.name).warnings()).extracting(Warning::kind).containsExactly("not-running");
        assertThat(cloud.servers()).hasSize(50);

        server.forced = null;
        rig.runSeconds(60);
        assertThat(rig.status(server.name).warnings()).isEmpty();
    }

    @Test
    void labelsChangeInPlaceEvenIfTheCloudRefusesAtFirst() {
        cloud.refusals.put("relabel", FakeCloud.error(409, "Locked"));
        rig.apply("name: web, count: 50, labels: {team: search}");
        rig.runSeconds(5);
        assertThat(rig.status("web-1").warnings()).extracting(Warning::kind).containsExactly("not-updated");

        cloud.refusals.clear();
        rig.runSeconds(130);
        assertThat(cloud.everMade)
                .hasSize(50)
                .allSatisfy(server -> assertThat(server.labels).isEqualTo(Map.of("team", "search")));
        assertThat(rig.status("web-1").warnings()).isEmpty();
    }

    @Test
    void aChangedSpecRebuildsNothing() {
        rig.apply("name: web, count: 50, size: large, labels: {team: shop}");
        rig.runSeconds(300);

        assertThat(cloud.everMade).hasSize(50);
        assertThat(rig.status("web-1").warnings()).extracting(Warning::kind).containsExactly("outdated");
    }
}
