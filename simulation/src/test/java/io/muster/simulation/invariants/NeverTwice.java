package io.muster.simulation.invariants;

import io.muster.core.api.MachineStatus;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.simulation.Installation;
import io.muster.simulation.clouds.Resource;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A machine has at most one instance at any moment. At rest it has the one that its status names, or nothing. */
public final class NeverTwice extends Invariant {

    public NeverTwice(Installation muster) {
        super(muster);
        muster.accounts.forEach(account -> account.project.onCreate = this::isAlone);
        muster.log.onChange(journal -> {
            if (journal.machine().attempt() == null) {
                leftNoInstance(journal.name());
            }
        });
    }

    /** Once the sweep has had its turn, there is no excuse. */
    public void cloudsHoldWhatStatusNames() {
        Set<String> named = new TreeSet<>();
        for (Machine machine : muster.log.machines()) {
            if (machine.phase().hasSettledInstance()) {
                named.add(
                        machine.name() + " " + muster.log.status(machine.name()).instanceId());
            }
        }
        List<String> held = muster.resources()
                .filter(each -> (each.isInstance() || !isInUse(each)) && !isKeptFromLoss(each))
                // A stated limit: a sweep lists no disks, so it misses those of a latecomer that somebody deleted by
                // hand.
                .filter(each -> each.kind != Resource.Kind.DISK || !muster.isExcused(each))
                .map(each -> each.isInstance() && isAsReported(each) ? each.machine + " " + each.id : each.toString())
                .sorted()
                .toList();
        require(held.equals(List.copyOf(named)), () -> "status names " + named + ", and the clouds hold " + held);
    }

    private boolean isAsReported(Resource instance) {
        MachineStatus status = muster.log.status(instance.machine);
        return status.phase() == Phase.STOPPED
                ? instance.off != status.hasWarning(Warning.NOT_STOPPED)
                : instance.runsAt(muster.world.now()) != status.hasWarning(Warning.NOT_RUNNING);
    }

    private boolean isInUse(Resource part) {
        Machine machine = muster.log.journal(part.machine).machine();
        return machine.isIn(Stage::isInService) && machine.attempt().token().equals(part.token);
    }

    /** What a lost instance has left may stay if status says so. So may its twin, which could be a restored copy. */
    private boolean isKeptFromLoss(Resource resource) {
        Machine machine = muster.log.journal(resource.machine).machine();
        boolean warned = muster.log.status(resource.machine).hasWarning(Warning.LEFTOVERS);
        if (machine.spared().stream().anyMatch(attempt -> attempt.token().equals(resource.token))) {
            return resource.isInstance() ? muster.isExcused(resource) : warned;
        }
        if (resource.isInstance()
                && muster.isExcused(resource)
                && machine.order().spec().protect()
                && muster.log.wasProvisioned(resource)) {
            // It showed again after a rebuild, and the machine has been protected since.
            return !resource.id.equals(muster.log.status(resource.machine).instanceId());
        }
        return machine.isIn(Stage::isLost)
                && machine.attempt().token().equals(resource.token)
                && (resource.isInstance()
                        ? !resource.id.equals(machine.attempt().instance().id())
                        : warned);
    }

    private void isAlone(Resource made) {
        if (made.isInstance() && !made.released && !muster.isExcused(made)) {
            instancesOf(made.machine).forEach(twin -> require(false, () -> made + " was made beside " + twin));
        }
    }

    private void leftNoInstance(String name) {
        instancesOf(name).forEach(left -> require(false, () -> "the log has forgotten " + left));
    }

    private Stream<Resource> instancesOf(String name) {
        return muster.resources()
                .filter(each -> each.isInstance() && each.machine.equals(name) && !muster.isExcused(each));
    }
}
