package io.muster.simulation.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.event.DeleteReason;
import io.muster.core.event.Report;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LostInstancesTest {
    private final Scenario muster = new Scenario();
    private final FakeCloud cloud = muster.cloud;

    private FakeCloud.Server provision(String keys) {
        muster.apply("name: web" + keys);
        muster.runSeconds(10);
        return cloud.everMade.get(0);
    }

    private FakeCloud.Server vanishLeavingADisk(String keys) {
        FakeCloud.Server server = provision(keys);
        cloud.parts.add(server.token);
        cloud.vanish(server);
        muster.runUntil(() -> muster.count(Phase.FAILED) == 1);
        return server;
    }

    private List<DeleteReason> loggedDeletes() {
        return muster.log.stream()
                .flatMap(event -> event.fact() instanceof Report.DeleteStarted started
                        ? Stream.of(started.reason())
                        : Stream.empty())
                .toList();
    }

    @Test
    void aDayOfDenialDeletesNothingCostsFewCallsAndIsForgottenWithinARound() {
        FakeCloud.Server server = provision("");
        cloud.deniesServers = true;
        muster.runSeconds(120);
        int events = muster.log.size();
        muster.restart();
        muster.runSeconds(86_400);
        assertThat(muster.status("web").phase()).isEqualTo(Phase.FAILED);
        assertThat(muster.log).hasSize(events);
        assertThat(cloud.calls("find")).isLessThan(60);

        cloud.deniesServers = false;
        muster.runSeconds(61);

        assertThat(muster.status("web"))
                .extracting("phase", "instanceId")
                .containsExactly(Phase.PROVISIONED, server.id);
        assertThat(cloud.calls("remove") + cloud.calls("discard")).isZero();
    }

    @Test
    void aRetryLooksForTheOldInstanceFirst() {
        FakeCloud.Server server = provision("");
        cloud.deniesServers = true;
        muster.runUntil(() -> muster.count(Phase.FAILED) == 1);
        cloud.deniesServers = false;

        muster.retry("web");
        muster.runSeconds(5);

        assertThat(muster.status("web").instanceId()).isEqualTo(server.id);
        assertThat(cloud.everMade).containsExactly(server);
        assertThat(loggedDeletes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInstanceThatIsDeniedThroughARetryIsSweptOnlyIfItIsNotProtected(boolean protect) {
        FakeCloud.Server old = provision(", protect: " + protect);
        cloud.deniesServers = true;
        muster.runUntil(() -> muster.count(Phase.FAILED) == 1);
        muster.retry("web");
        muster.runUntil(() -> cloud.everMade.size() == 2);
        cloud.deniesServers = false;

        muster.runSeconds(300);

        assertThat(cloud.servers().contains(old)).isEqualTo(protect);
        assertThat(muster.strays()).isEqualTo(protect ? List.of(old.id) : List.of());
        assertThat(muster.status("web").hasWarning(Warning.LEFTOVERS)).isEqualTo(protect);
        assertThat(loggedDeletes())
                .isEqualTo(
                        protect
                                ? List.of(DeleteReason.REBUILD_PROTECTED)
                                : List.of(DeleteReason.REBUILD, DeleteReason.REBUILD));
    }

    @Test
    void leftoversStayUnderAWarningUntilARetry() {
        FakeCloud.Server server = vanishLeavingADisk("");
        assertThat(muster.status("web").warnings())
                .singleElement()
                .matches(warning -> warning.message().contains("disk of web"));
        muster.runSeconds(3600);
        assertThat(cloud.parts).containsExactly(server.token);

        muster.retry("web");
        muster.runSeconds(20);

        assertThat(cloud.parts).isEmpty();
        assertThat(muster.status("web")).extracting("phase", "warnings").containsExactly(Phase.PROVISIONED, List.of());
    }

    @Test
    void theWarningAboutASparedDiskEndsWhenSomebodyDeletesIt() {
        vanishLeavingADisk(", protect: true");
        muster.retry("web");
        muster.runSeconds(120);
        assertThat(muster.status("web").hasWarning(Warning.LEFTOVERS)).isTrue();

        cloud.parts.clear();
        muster.runSeconds(120);

        assertThat(muster.status("web")).extracting("phase", "warnings").containsExactly(Phase.PROVISIONED, List.of());
    }

    @Test
    void aVolumeServiceThatIsDownDoesNotHideTheLoss() {
        cloud.refusals.put("leftovers", FakeCloud.error(503, "Down"));
        vanishLeavingADisk("");

        cloud.refusals.clear();
        muster.runSeconds(120);

        assertThat(muster.status("web").hasWarning(Warning.LEFTOVERS)).isTrue();
    }
}
