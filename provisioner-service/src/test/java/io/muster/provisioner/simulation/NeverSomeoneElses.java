package io.muster.provisioner.simulation;

/** Muster deletes only what it made. */
final class NeverSomeoneElses extends Invariant {
    NeverSomeoneElses(Installation muster) {
        super(muster);
        muster.accounts.forEach(account -> account.project.onDelete = account.project.onDelete.andThen(resource ->
                require(!resource.foreign, () -> "Muster deleted " + resource + ", which it had not made")));
    }
}
