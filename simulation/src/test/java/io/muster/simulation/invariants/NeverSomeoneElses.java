package io.muster.simulation.invariants;

import io.muster.simulation.Installation;

/** Muster deletes only what it made. */
public final class NeverSomeoneElses extends Invariant {
    public NeverSomeoneElses(Installation muster) {
        super(muster);
        muster.accounts.forEach(account -> account.project.onDelete = account.project.onDelete.andThen(resource ->
                require(!resource.foreign, () -> "Muster deleted " + resource + ", which it had not made")));
    }
}
