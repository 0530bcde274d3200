package io.muster.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.Finding;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConcernTest {
    @Test
    void machinesInHoldsOfTheirOwnAreOneConcernForEachRule() {
        assertThat(Concern.idOf(Samples.machine("web-1", Phase.SUSPENDED, Samples.BARE, "lab/machine/web-1")))
                .hasValueSatisfying(id -> assertThat(id).startsWith("lab/machine/general.denied"))
                .isEqualTo(Concern.idOf(Samples.machine("web-2", Phase.SUSPENDED, Samples.BARE, "lab/machine/web-2")));
    }

    @Test
    void aMachineThatIsBeingRetriedNeedsNobody() {
        assertThat(Concern.idOf(Samples.machine("web-1", Phase.RETRYING, Samples.BARE, null)))
                .isEmpty();
    }

    @Test
    void aFrozenMachineIsKeptOutOfItsHoldWhoseRetryItWouldStop() {
        MachineStatus frozen =
                Samples.machine("web-1", Phase.SUSPENDED, Samples.FULL, "lab/quota/cores", Warning.FROZEN);
        assertThat(Concern.idOf(frozen)).contains("lab/warning/frozen");
        assertThat(Samples.concern(frozen).canBeRetried()).isFalse();
    }

    @Test
    void threeMissingThingsAreThreeConcernsAndManyLostInstancesAreOne() {
        assertThat(Stream.of("image `bse`", "flavor `smal`", "network `privat`")
                        .map(what -> failed(Finding.NOT_FOUND, "No " + what)))
                .doesNotHaveDuplicates();
        assertThat(failed(Finding.INSTANCE_VANISHED, "No i-1")).isEqualTo(failed(Finding.INSTANCE_VANISHED, "No i-2"));
    }

    @Test
    void anInstanceThatIsNotRunningCountsBeforeAnImageThatIsGone() {
        assertThat(Concern.idOf(Samples.machine(
                        "web-1", Phase.PROVISIONED, null, null, Warning.IMAGE_GONE, Warning.NOT_RUNNING)))
                .contains("lab/warning/not-running");
    }

    private static String failed(Finding finding, String message) {
        ErrorStatus error =
                new ErrorStatus(Category.MISSING, null, finding.code(), message, List.of(), null, null, "rule", "");
        return Concern.idOf(Samples.machine("web-1", Phase.FAILED, error, null)).orElseThrow();
    }
}
