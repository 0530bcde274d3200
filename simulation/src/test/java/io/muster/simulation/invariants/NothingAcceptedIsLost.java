package io.muster.simulation.invariants;

import static java.util.stream.Collectors.toSet;

import io.muster.core.api.MachineStatus;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.simulation.Installation;
import io.muster.simulation.services.Deployment;
import java.util.List;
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
                            ? machine.phase().isOver()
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
                            instance.adopted
                                    ? instance.labels.entrySet().containsAll(wanted.entrySet())
                                    : instance.labels.equals(wanted),
                            () -> instance + " has labels " + instance.labels + ", not " + wanted);
                });
        muster.log.machines().forEach(this::followsInPlace);
        for (Deployment<?> service : muster.services.all) {
            for (Machine machine : muster.log.machines()) {
                Journal own = service.database.journal(machine.name());
                require(
                        own.equals(muster.log.journal(machine.name())),
                        () -> "a database has " + own + ", and the log " + machine);
            }
        }
    }

    /** Unless its status says otherwise, a machine has its groups, and is ready. */
    private void followsInPlace(Machine machine) {
        MachineStatus status = muster.log.status(machine.name());
        if (machine.phase() == Phase.PROVISIONED
                && status.error() == null
                && status.warnings().isEmpty()) {
            require(!Boolean.FALSE.equals(status.ready()), () -> "not ready: " + status);
            List<String> wanted = machine.order().spec().build().securityGroups();
            muster.account(machine.account())
                    .project
                    .instance(status.instanceId())
                    .filter(instance -> !instance.adopted
                            && !muster.account(machine.account()).project.wasRemade(instance))
                    .ifPresent(instance -> require(
                            instance.securityGroups.equals(wanted),
                            () -> instance + " has groups " + instance.securityGroups + ", not " + wanted));
        }
    }
}
