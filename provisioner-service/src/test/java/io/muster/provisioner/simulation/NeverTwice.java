package io.muster.provisioner.simulation;

import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Attempt;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A machine has at most one instance at any moment. At rest it has the one that its status names, or nothing. */
final class NeverTwice extends Invariant {

    NeverTwice(Installation muster) {
        super(muster);
        muster.accounts.forEach(account -> account.project.onCreate = this::isAlone);
        muster.log.onChange(journal -> {
            if (journal.machine().attempt() == null) {
                leftNoInstance(journal.name());
            }
        });
    }

    /** Once the sweep has had its turn, there is no excuse. */
    void cloudsHoldWhatStatusNames() {
        Set<String> named = new TreeSet<>();
        for (Machine machine : muster.log.machines()) {
            if (machine.phase() == Phase.PROVISIONED) {
                named.add(
                        machine.name() + " " + muster.log.status(machine.name()).instanceId());
            }
        }
        List<String> held = muster.resources()
                .filter(each -> each.isInstance() || !isInUse(each))
                .map(each -> each.isInstance() && isAsReported(each) ? each.machine + " " + each.id : each.toString())
                .sorted()
                .toList();
        require(held.equals(List.copyOf(named)), () -> "status names " + named + ", and the clouds hold " + held);
    }

    private boolean isAsReported(Resource instance) {
        boolean warns = muster.log.status(instance.machine).warnings().stream()
                .anyMatch(warning -> warning.kind().equals(Warning.NOT_RUNNING));
        return instance.runsAt(muster.world.now()) != warns;
    }

    private boolean isInUse(Resource part) {
        Attempt attempt = muster.log.journal(part.machine).machine().attempt();
        return attempt != null && attempt.token().equals(part.token);
    }

    private void isAlone(Resource made) {
        if (made.isInstance() && !muster.isExcused(made)) {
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
