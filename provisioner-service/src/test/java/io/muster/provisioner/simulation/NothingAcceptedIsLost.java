package io.muster.provisioner.simulation;

import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import java.util.Map;

/** Each name ends as its last accepted request asked, in every service's database and in the cloud's labels. */
final class NothingAcceptedIsLost extends Invariant {

    NothingAcceptedIsLost(Installation muster) {
        super(muster);
    }

    void promisesAreKept() {
        muster.operator.promises.forEach((name, promise) -> {
            Machine machine = muster.log.journal(name).machine();
            boolean kept = machine != null
                    && machine.order().uid().equals(promise.uid())
                    && (promise.spec() == null
                            ? machine.phase() == Phase.DESTROYED
                            : machine.order().spec().equals(promise.spec()));
            require(kept, () -> name + " was promised " + promise + ", and is " + machine);
        });
        muster.resources()
                .filter(each -> each.isInstance()
                        && each.id.equals(muster.log.status(each.machine).instanceId()))
                .forEach(instance -> {
                    Map<String, String> wanted = muster.log
                            .journal(instance.machine)
                            .machine()
                            .order()
                            .spec()
                            .labels();
                    require(
                            instance.labels.equals(wanted),
                            () -> instance + " has labels " + instance.labels + ", not " + wanted);
                });
        for (Service<?> service : muster.services) {
            for (Machine machine : muster.log.machines()) {
                Journal own = service.tables.journal(machine.name());
                require(
                        own.equals(muster.log.journal(machine.name())),
                        () -> "a database has " + own + ", and the log " + machine);
            }
        }
    }
}
