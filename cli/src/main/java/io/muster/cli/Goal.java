package io.muster.cli;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Receipt;
import io.muster.core.lifecycle.Phase;

/** What a wait is for. */
enum Goal {
    PROVISIONED_OR_SKIPPED,
    PROVISIONED,
    DESTROYED;

    /** How far one machine has come. */
    enum Standing {
        /** Its status is still from before the write, or that of the name's former machine. */
        QUEUED,
        UNDER_WAY,
        REACHED,
        MISSED,
        /** It has been destroyed, and another machine has its name. */
        SUCCEEDED_BY_ANOTHER;

        boolean isFinal() {
            return this != QUEUED && this != UNDER_WAY;
        }
    }

    Standing judge(Receipt receipt, MachineStatus status, boolean uidSeenBefore) {
        if (!status.uid().equals(receipt.uid())) {
            // A machine that is still being destroyed may be the one that ours waits behind.
            boolean gone = uidSeenBefore || (this == DESTROYED && status.phase() != Phase.DESTROYING);
            return gone ? Standing.SUCCEEDED_BY_ANOTHER : Standing.QUEUED;
        }
        if (status.revision() < receipt.revision()) {
            return Standing.QUEUED;
        }
        if (isMetBy(status.phase())) {
            return Standing.REACHED;
        }
        return this != DESTROYED && status.phase().isAtRest() ? Standing.MISSED : Standing.UNDER_WAY;
    }

    boolean isMetBy(Standing standing) {
        return standing == Standing.REACHED || (this == DESTROYED && standing == Standing.SUCCEEDED_BY_ANOTHER);
    }

    private boolean isMetBy(Phase phase) {
        return switch (this) {
            case PROVISIONED_OR_SKIPPED -> phase == Phase.PROVISIONED || phase == Phase.SKIPPED;
            case PROVISIONED -> phase == Phase.PROVISIONED;
            case DESTROYED -> phase == Phase.DESTROYED;
        };
    }
}
