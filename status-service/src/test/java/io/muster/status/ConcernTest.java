package io.muster.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.muster.core.api.MachineStatus;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;
import org.junit.jupiter.api.Test;

class ConcernTest {
    @Test
    void machinesInHoldsOfTheirOwnAreOneConcernForEachRule() {
        assertThat(Concern.idOf(Samples.machine("web-1", Phase.SUSPENDED, Samples.BARE, "lab/machine/web-1")))
                .contains("lab/machine/general.denied")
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
}
