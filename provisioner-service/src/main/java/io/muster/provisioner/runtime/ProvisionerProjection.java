package io.muster.provisioner.runtime;

import io.muster.messaging.Projection;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.DueSteps;
import jakarta.inject.Singleton;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Hands each changed machine to the worker of its account, on whichever replica that runs. */
@Singleton
class ProvisionerProjection implements Projection {
    private final Database database;
    private final DueSteps steps;
    private final LiveMachines live;
    private final AttemptIndex attempts;
    private final Dispatcher dispatcher;
    private final Doorbell doorbell;

    ProvisionerProjection(
            Database database,
            DueSteps steps,
            LiveMachines live,
            AttemptIndex attempts,
            Dispatcher dispatcher,
            Doorbell doorbell) {
        this.doorbell = doorbell;
        this.database = database;
        this.steps = steps;
        this.live = live;
        this.attempts = attempts;
        this.dispatcher = dispatcher;
    }

    @Override
    public void apply(List<Change> changes) {
        Set<DueSteps.Due> due = new LinkedHashSet<>();
        for (Change change : changes) {
            // A machine that has moved to another account is news to both workers.
            Stream.of(change.before(), change.after())
                    .flatMap(journal -> Stream.ofNullable(journal.machine()))
                    .forEachOrdered(machine -> due.add(new DueSteps.Due(machine.account(), machine.name())));
        }
        live.follow(changes);
        attempts.follow(changes);
        steps.add(due);
        List<String> accounts = due.stream().map(DueSteps.Due::lane).distinct().toList();
        doorbell.ring(accounts.stream()
                .filter(account -> dispatcher.leased(account).isEmpty())
                .toList());
        database.afterCommit(() -> accounts.forEach(dispatcher::wake));
    }
}
