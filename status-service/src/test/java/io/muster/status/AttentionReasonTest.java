package io.muster.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.VolumeStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Hold;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttentionReasonTest {
    @Test
    void machinesInHoldsOfTheirOwnAreOneEntryForEachRule() {
        assertThat(Samples.machine("web-1", Phase.SUSPENDED, Samples.BARE, Hold.machine("lab", "web-1"))
                        .reasonId())
                .hasValueSatisfying(id -> assertThat(id).startsWith("lab/machine/general.denied"))
                .isEqualTo(Samples.machine("web-2", Phase.SUSPENDED, Samples.BARE, Hold.machine("lab", "web-2"))
                        .reasonId());
    }

    @Test
    void aMachineThatIsBeingRetriedNeedsNobody() {
        assertThat(Samples.machine("web-1", Phase.RETRYING, Samples.BARE, null).reasonId())
                .isEmpty();
    }

    @Test
    void aFrozenMachineIsKeptOutOfItsHoldWhoseRetryItWouldStop() {
        Samples.Sample frozen =
                Samples.machine("web-1", Phase.SUSPENDED, Samples.FULL, Hold.quota("lab", "cores"), Warning.FROZEN);
        assertThat(frozen.reasonId()).contains("lab/warning/frozen");
        assertThat(frozen.entry().canBeRetried()).isFalse();
    }

    @Test
    void threeMissingThingsAreThreeEntriesAndManyLostInstancesAreOne() {
        assertThat(Stream.of("image `bse`", "flavor `smal`", "network `privat`")
                        .map(what -> failed(Finding.NOT_FOUND, "No " + what)))
                .doesNotHaveDuplicates();
        assertThat(failed(Finding.INSTANCE_VANISHED, "No i-1")).isEqualTo(failed(Finding.INSTANCE_VANISHED, "No i-2"));
    }

    @Test
    void anInstanceThatIsNotRunningCountsBeforeAnImageThatIsGone() {
        assertThat(Samples.machine("web-1", Phase.PROVISIONED, null, null, Warning.IMAGE_GONE, Warning.NOT_RUNNING)
                        .reasonId())
                .contains("lab/warning/not-running");
    }

    @Test
    void aMachineThatIsNotReadyOrNotStoppedCountsBeforeAnImageThatIsGone() {
        assertThat(Samples.machine("web-1", Phase.PROVISIONED, null, null, Warning.IMAGE_GONE, Warning.NOT_READY)
                        .reasonId())
                .contains("lab/warning/not-ready");
        assertThat(Samples.machine("web-1", Phase.STOPPED, null, null, Warning.IMAGE_GONE, Warning.NOT_STOPPED)
                        .reasonId())
                .contains("lab/warning/not-stopped");
    }

    @Test
    void aVolumeWhoseDeleteIsRefusedNeedsSomebodyThoughItsMachineIsGone() {
        VolumeStatus.State destroying = VolumeStatus.State.DESTROYING;
        assertThat(Samples.withVolume(Phase.DESTROYED, Samples.volume(destroying, Samples.BARE))
                        .reasonId())
                .contains("lab/volume/destroying/general.denied");
        assertThat(Samples.withVolume(Phase.DESTROYED, Samples.volume(destroying, null))
                        .reasonId())
                .isEmpty();
    }

    private static String failed(Finding finding, String message) {
        ErrorStatus error = new ErrorStatus(
                Category.MISSING, null, finding.code(), message, List.of(), null, null, "rule", "", false, null);
        return Samples.machine("web-1", Phase.FAILED, error, null).reasonId().orElseThrow();
    }
}
