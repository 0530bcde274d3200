package io.muster.simulation.invariants;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Phase;
import io.muster.simulation.Installation;
import java.util.Set;

/** Every state of a machine says what comes next. One that waits or has failed gives words that a cloud did say, and advice. */
public final class AlwaysSaysWhy extends Invariant {

    private static final Set<Phase> TROUBLED = Set.of(Phase.RETRYING, Phase.SUSPENDED, Phase.FAILED, Phase.SKIPPED);

    public AlwaysSaysWhy(Installation muster) {
        super(muster);
        muster.log.onChange(journal -> explains(muster.log.status(journal.name())));
    }

    private void explains(MachineStatus status) {
        require(status.phase().isAtRest() || status.next() != null, () -> "no next step: " + status);
        require(status.phase() != Phase.SUSPENDED || status.hold() != null, () -> "no hold: " + status);
        if (TROUBLED.contains(status.phase())) {
            ErrorStatus error = status.error();
            require(error != null && !error.advice().isBlank(), () -> "no error with advice: " + status);
            boolean ownFinding = error.code() != null && error.code().startsWith("Muster.");
            require(ownFinding || wasSaid(error.message()), () -> "no cloud said this: " + status);
        }
    }

    private boolean wasSaid(String message) {
        return muster.accounts.stream().anyMatch(account -> account.hasSaid(message));
    }
}
