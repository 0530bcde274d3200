package io.muster.provisioner.steps;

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
    private final Rig rig = new Rig();
    private final FakeCloud cloud = rig.cloud;

    private FakeCloud.Server provision(String keys) {
        rig.apply("name: web" + keys);
        rig.runSeconds(10);
        return cloud.everMade.get(0);
    }

    private FakeCloud.Server vanishLeavingADisk(String keys) {
        FakeCloud.Server server = provision(keys);
        cloud.parts.add(server.token);
        cloud.vanish(server);
        rig.runUntil(() -> rig.count(Phase.FAILED) == 1);
        return server;
    }

    private List<DeleteReason> loggedDeletes() {
        return rig.log.stream()
                .flatMap(event -> event.fact() instanceof Report.DeleteStarted started
                        ? Stream.of(started.reason())
                        : Stream.empty())
                .toList();
    }

    @Test
    void aDayOfDenialDeletesNothingCostsFewCallsAndIsForgottenWithinARound() {
        FakeCloud.Server server = provision("");
        cloud.deniesServers = true;
        rig.runSeconds(120);
        int events = rig.log.size();
        rig.restart();
        rig.runSeconds(86_400);
        assertThat(rig.status("web").phase()).isEqualTo(Phase.FAILED);
        assertThat(rig.log).hasSize(events);
        assertThat(cloud.calls("find")).isLessThan(60);

        cloud.deniesServers = false;
        rig.runSeconds(61);

        assertThat(rig.status("web")).extracting("phase", "instanceId").containsExactly(Phase.PROVISIONED, server.id);
        assertThat(cloud.calls("remove") + cloud.calls("discard")).isZero();
    }

    @Test
    void aRetryLooksForTheOldInstanceFirst() {
        FakeCloud.Server server = provision("");
        cloud.deniesServers = true;
        rig.runUntil(() -> rig.count(Phase.FAILED) == 1);
        cloud.deniesServers = false;

        rig.retry("web");
        rig.runSeconds(5);

        assertThat(rig.status("web").instanceId()).isEqualTo(server.id);
        assertThat(cloud.everMade).containsExactly(server);
        assertThat(loggedDeletes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInstanceThatIsDeniedThroughARetryIsSweptOnlyIfItIsNotProtected(boolean protect) {
        FakeCloud.Server old = provision(", protect: " + protect);
        cloud.deniesServers = true;
        rig.runUntil(() -> rig.count(Phase.FAILED) == 1);
        rig.retry("web");
        rig.runUntil(() -> cloud.everMade.size() == 2);
        cloud.deniesServers = false;

        rig.runSeconds(300);

        assertThat(cloud.servers().contains(old)).isEqualTo(protect);
        assertThat(rig.strays()).isEqualTo(protect ? List.of(old.id) : List.of());
        assertThat(rig.status("web").hasWarning(Warning.LEFTOVERS)).isEqualTo(protect);
        assertThat(loggedDeletes())
                .isEqualTo(
                        protect
                                ? List.of(DeleteReason.REBUILD_PROTECTED)
                                : List.of(DeleteReason.REBUILD, DeleteReason.REBUILD));
    }

    @Test
    void leftoversStayUnderAWarningUntilARetry() {
        FakeCloud.Server server = vanishLeavingADisk("");
        assertThat(rig.status("web").warnings())
                .singleElement()
                .matches(warning -> warning.message().contains("disk of web"));
        rig.runSeconds(3600);
        assertThat(cloud.parts).containsExactly(server.token);

        rig.retry("web");
        rig.runSeconds(20);

        assertThat(cloud.parts).isEmpty();
        assertThat(rig.status("web")).extracting("phase", "warnings").containsExactly(Phase.PROVISIONED, List.of());
    }

    @Test
    void theWarningAboutASparedDiskEndsWhenSomebodyDeletesIt() {
        vanishLeavingADisk(", protect: true");
        rig.retry("web");
        rig.runSeconds(120);
        assertThat(rig.status("web").hasWarning(Warning.LEFTOVERS)).isTrue();

        cloud.parts.clear();
        rig.runSeconds(120);

        assertThat(rig.status("web")).extracting("phase", "warnings").containsExactly(Phase.PROVISIONED, List.of());
    }

    @Test
    void aVolumeServiceThatIsDownDoesNotHideTheLoss() {
        cloud.refusals.put("leftovers", FakeCloud.error(503, "Down"));
        vanishLeavingADisk("");

        cloud.refusals.clear();
        rig.runSeconds(120);

        assertThat(rig.status("web").hasWarning(Warning.LEFTOVERS)).isTrue();
    }
}
