package io.muster.simulation.invariants;

import static java.util.stream.Collectors.toSet;

import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.simulation.Installation;
import io.muster.simulation.services.Deployment;
import java.util.Map;
import java.util.Set;

/** Each name ends as its last accepted request asked, in every service's database and in the cloud's labels. */
public final class NothingAcceptedIsLost extends Invariant {

    public NothingAcceptedIsLost(Installation muster) {
        super(muster);
    }

    public void promisesAreKept() {
        muster.operator.promises.forEach((name, promise) -> {
            Machine machine = muster.log.journal(name).machine();
            boolean kept = machine != null
                    && machine.order().uid().equals(promise.uid())
                    && (promise.spec() == null
                            ? machine.phase() == Phase.DESTROYED
                            : machine.order().spec().equals(promise.spec()));
            require(kept, () -> name + " was promised " + promise + ", and is " + machine);
        });
        Set<String> answered = muster.services.log.records(new Partition(Topic.REPLIES, 0)).stream()
                .map(LogRecord::keyText)
                .collect(toSet());
        muster.operator.published.keySet().forEach(id -> require(answered.contains(id), () -> id + " has no reply"));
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
        for (Deployment<?> service : muster.services.all) {
            for (Machine machine : muster.log.machines()) {
                Journal own = service.database.journal(machine.name());
                require(
                        own.equals(muster.log.journal(machine.name())),
                        () -> "a database has " + own + ", and the log " + machine);
            }
        }
    }
}
