package io.muster.cli.wait;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.Receipt;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Phase;

/** What a wait is for. */
public enum Goal {
    /** Provisioned and ready, or else stopped or skipped, since an apply starts nothing. For a pool, steady. */
    APPLIED,
    /** As {@link #APPLIED}, but it is enough for a paused pool to have its count. */
    SCALED,
    /** As {@link #APPLIED}, or gone, since a retry also urges a destroy on. */
    RETRIED,
    /** Provisioned, running and ready. */
    RUNNING,
    /** The same, and with every change made. */
    RUNNING_AND_UPDATED,
    STOPPED,
    /** Its status reflects the write, which has set nothing going. */
    RECORDED,
    DESTROYED,
    FORGOTTEN;

    /** How far one machine or pool has come. */
    enum Standing {
        /** Its status is still from before the write, or that of the name's former machine. */
        QUEUED,
        UNDER_WAY,
        REACHED,
        MISSED,
        /** It is gone, and another machine has its name. */
        SUCCEEDED_BY_ANOTHER;

        boolean isFinal() {
            return this != QUEUED && this != UNDER_WAY;
        }
    }

    /** An apply that prunes also has receipts for the machines and pools that it destroys. */
    Goal of(Receipt receipt) {
        return receipt.action() == Receipt.Action.DESTROY ? DESTROYED : this;
    }

    Standing judge(Receipt receipt, MachineStatus status, boolean uidSeenBefore) {
        Phase phase = status.phase();
        if (!status.uid().equals(receipt.uid())) {
            // A machine that is still on its way out may be the one that ours waits behind.
            boolean gone = uidSeenBefore || (freesName() && (phase.isOver() || !phase.isEnding()));
            return gone ? Standing.SUCCEEDED_BY_ANOTHER : Standing.QUEUED;
        }
        if (status.revision() < receipt.revision()) {
            return Standing.QUEUED;
        }
        if (this == RUNNING_AND_UPDATED && status.warnings().contains(Warning.LABELS_BEING_SET)) {
            return Standing.UNDER_WAY;
        }
        // A fleet's receipts include the machines that had ended before, in either way.
        if (isMetBy(status) || (freesName() && phase.isOver() && !receipt.changed())) {
            return Standing.REACHED;
        }
        boolean isSettled =
                freesName() ? phase.isOver() : phase.isAtRest() && (this == STOPPED || !mayBecomeReady(status));
        return isSettled ? Standing.MISSED : Standing.UNDER_WAY;
    }

    boolean isMetBy(Standing standing) {
        return standing == Standing.REACHED || (freesName() && standing == Standing.SUCCEEDED_BY_ANOTHER);
    }

    private boolean freesName() {
        return this == DESTROYED || this == FORGOTTEN;
    }

    private boolean isMetBy(MachineStatus status) {
        Phase phase = status.phase();
        // A provisioned or stopped machine has an error only if a change to it, or a stop, start or reboot, has failed.
        boolean stopped = phase == Phase.STOPPED && status.error() == null;
        boolean ready = phase == Phase.PROVISIONED && status.error() == null && !Boolean.FALSE.equals(status.ready());
        return switch (this) {
            case APPLIED, SCALED -> ready || stopped || phase == Phase.SKIPPED;
            case RETRIED -> APPLIED.isMetBy(status) || phase.isOver();
            case RUNNING -> ready && !status.hasWarning(Warning.NOT_RUNNING);
            case RUNNING_AND_UPDATED -> RUNNING.isMetBy(status) && !status.hasWarning(Warning.NOT_UPDATED);
            case STOPPED -> stopped;
            case RECORDED -> true;
            case DESTROYED -> phase == Phase.DESTROYED;
            case FORGOTTEN -> phase == Phase.FORGOTTEN;
        };
    }

    /** An instance that is off is not checked, and so would never get the warning that ends the wait. */
    private static boolean mayBecomeReady(MachineStatus status) {
        return status.phase() == Phase.PROVISIONED
                && status.error() == null
                && Boolean.FALSE.equals(status.ready())
                && !status.hasWarning(Warning.NOT_READY)
                && !status.hasWarning(Warning.NOT_RUNNING);
    }
}
