package io.muster.simulation.invariants;

import io.muster.engine.log.Topic;
import io.muster.simulation.Installation;
import io.muster.simulation.world.Daemon;

/** Only the provisioner that took an account last calls its cloud, or reports on its machines. */
public final class OneHolderAtATime extends Invariant {
    public OneHolderAtATime(Installation muster) {
        super(muster);
        muster.accounts.forEach(account -> account.onCall = caller -> require(
                isHolder(caller, account.name()),
                () -> caller.name + " calls " + account.name() + ", which is another's"));
        muster.services.provisioners.database.onPosted = entries -> {
            Daemon writer = muster.world.running;
            boolean holdsAny = muster.accounts.stream().anyMatch(account -> isHolder(writer, account.name()));
            require(
                    holdsAny
                            || entries.stream().noneMatch(entry -> entry.topic().equals(Topic.EVENTS.id())),
                    () -> writer.name + " reports, and has no account");
        };
    }

    private boolean isHolder(Daemon provisioner, String account) {
        return muster.services.provisioners.database.lastHolder(account).startsWith(provisioner.name);
    }
}
