package io.muster.simulation.scripted;

import static io.muster.core.lifecycle.Phase.FAILED;
import static io.muster.core.lifecycle.Phase.PROVISIONED;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.Warning;
import io.muster.provisioning.cloud.Sighting;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WatchingTest {
    private final Scenario muster = new Scenario();
    private final FakeCloud cloud = muster.cloud;

    @BeforeEach
    void provision() {
        muster.apply("name: web, count: 50, labels: {team: shop}");
        muster.runSeconds(10);
    }

    @Test
    void aRoundCostsOneListAndOneCallForEachImageAndLogsNothing() {
        int calls = cloud.allCalls();
        int events = muster.log.size();
        muster.runSeconds(600);

        assertThat(cloud.allCalls() - calls).isEqualTo(20);
        assertThat(muster.log).hasSize(events);
    }

    @Test
    void aDeletedImageIsAWarningAndNothingMore() {
        cloud.images.clear();
        muster.runSeconds(60);

        assertThat(muster.statuses()).allSatisfy(status -> {
            assertThat(status.phase()).isEqualTo(PROVISIONED);
            assertThat(status.warnings()).extracting(Warning::kind).containsExactly("image-gone");
        });
    }

    @Test
    void anImageServiceThatFailsHidesNothingElse() {
        cloud.refusals.put("hasImage", FakeCloud.error(503, "Down"));
        cloud.vanish(cloud.everMade.get(0));
        muster.runSeconds(60);

        assertThat(muster.count(FAILED)).isEqualTo(1);
        assertThat(muster.statuses())
                .allSatisfy(status -> assertThat(status.warnings()).isEmpty());
    }

    @Test
    void aVanishedInstanceFailsTheMachineUntilARetryRebuildsIt() {
        FakeCloud.Server server = cloud.everMade.get(0);
        cloud.vanish(server);
        muster.runSeconds(600);
        assertThat(muster.status(server.name).phase()).isEqualTo(FAILED);
        assertThat(muster.status(server.name).error().advice()).contains("muster retry " + server.name);
        assertThat(cloud.servers()).hasSize(49);

        muster.retry(server.name);
        muster.runSeconds(10);
        assertThat(muster.count(PROVISIONED)).isEqualTo(50);
        assertThat(cloud.servers()).hasSize(50);
    }

    @Test
    void anInstanceOfWhichOnlyAPartIsLeftHasVanishedAndIsNotMadeAgain() {
        FakeCloud.Server server = cloud.everMade.get(0);
        int finishes = cloud.calls("finish");
        server.forced = Sighting.Condition.INCOMPLETE;
        server.state = Sighting.NOT_MADE;
        muster.runSeconds(600);

        assertThat(muster.status(server.name).phase()).isEqualTo(FAILED);
        assertThat(cloud.calls("finish")).isEqualTo(finishes);
    }

    @ParameterizedTest
    @EnumSource(names = {"IDLE", "INCOMPLETE", "FAILED", "UNREACHABLE", "UNRECOGNISED"})
    void anInstanceThatStopsRunningIsKeptWithAWarningThatGoesWhenItRuns(Sighting.Condition condition) {
        FakeCloud.Server server = cloud.everMade.get(0);
        server.forced = condition;
        muster.runSeconds(3600);
        assertThat(muster.status(server.name).warnings())
                .extracting(Warning::kind)
                .containsExactly("not-running");
        assertThat(cloud.servers()).hasSize(50);

        server.forced = null;
        muster.runSeconds(60);
        assertThat(muster.status(server.name).warnings()).isEmpty();
    }

    @Test
    void labelsChangeInPlaceEvenIfTheCloudRefusesAtFirst() {
        cloud.refusals.put("relabel", FakeCloud.error(409, "Locked"));
        muster.apply("name: web, count: 50, labels: {team: search}");
        muster.runSeconds(5);
        assertThat(muster.status("web-1").warnings()).extracting(Warning::kind).containsExactly("not-updated");

        cloud.refusals.clear();
        muster.runSeconds(130);
        assertThat(cloud.everMade)
                .hasSize(50)
                .allSatisfy(server -> assertThat(server.labels).isEqualTo(Map.of("team", "search")));
        assertThat(muster.status("web-1").warnings()).isEmpty();
    }

    @Test
    void aChangedSpecRebuildsNothing() {
        muster.apply("name: web, count: 50, size: large, labels: {team: shop}");
        muster.runSeconds(300);

        assertThat(cloud.everMade).hasSize(50);
        assertThat(muster.status("web-1").warnings()).extracting(Warning::kind).containsExactly("outdated");
    }
}
