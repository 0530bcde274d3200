package io.muster.provisioner.simulation;

import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Stage;

/** Muster deletes only what it made, and of that never an instance that a provisioned machine's user relies on. */
final class NeverSomeoneElses extends Invariant {

    NeverSomeoneElses(Installation muster) {
        super(muster);
        muster.accounts.forEach(account -> account.project.onDelete = this::mayGo);
    }

    private void mayGo(Resource resource) {
        require(!resource.foreign, () -> "Muster deleted " + resource + ", which it had not made");
        Attempt attempt = muster.log.journal(resource.machine).machine().attempt();
        boolean inUse = attempt != null
                && attempt.stage() == Stage.RUNNING
                && attempt.token().equals(resource.token)
                && attempt.instance().id().equals(resource.id);
        require(!inUse, () -> "Muster deleted " + resource + ", which is provisioned");
    }
}
