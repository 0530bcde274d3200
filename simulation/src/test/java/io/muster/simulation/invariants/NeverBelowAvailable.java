package io.muster.simulation.invariants;

import io.muster.core.api.MachineStatus;
import io.muster.core.event.Event;
import io.muster.core.event.PoolRule;
import io.muster.core.event.Warning;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.pool.Pool;
import io.muster.core.spec.Amount;
import io.muster.simulation.Installation;
import io.muster.simulation.clouds.Resource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A roll takes a member that serves only if {@code count - maxUnavailable} others do. A member that others have harmed counts for as long as the
 * log does not show that, since the shortfall is then not Muster's doing.
 */
public final class NeverBelowAvailable extends PoolInvariant {
    private final Set<String> doomed = new HashSet<>();

    public NeverBelowAvailable(Installation muster) {
        super(muster);
    }

    @Override
    void stored(List<Event> events, Pool pool) {
        boolean takesOneThatServes = events.stream()
                .filter(event -> ruleOf(event) == PoolRule.ROLL)
                .flatMap(event -> victimOf(event).stream())
                .anyMatch(uid -> membersInstances()
                        .anyMatch(each ->
                                uidOf(each).equals(uid) && serves(each) && (seemsToServe(each) || isDenied(each))));
        events.forEach(event -> victimOf(event).ifPresent(doomed::add));
        if (takesOneThatServes) {
            Amount allowed = pool.limits().maxUnavailable();
            int least = pool.count()
                    - Math.max(
                            allowed.percent() ? pool.count() * allowed.value() / 100 : allowed.value(),
                            pool.limits().maxSurge().value() == 0 ? 1 : 0);
            List<Resource> left = membersInstances()
                    .filter(each ->
                            !doomed.contains(uidOf(each)) && (serves(each) || (hasBeenUp(each) && seemsToServe(each))))
                    .toList();
            require(left.size() >= least, () -> "a roll leaves only " + left + ", and the least is " + least);
        }
    }

    private boolean serves(Resource instance) {
        return isChecked(instance) ? muster.guests.answers(instance) : instance.runsAt(muster.world.now());
    }

    private boolean hasBeenUp(Resource instance) {
        return isChecked(instance) ? muster.guests.hasBooted(instance) : instance.wasBuiltBy(muster.world.now());
    }

    private boolean isChecked(Resource instance) {
        return muster.log.status(instance.machine).ready() != null;
    }

    private boolean seemsToServe(Resource instance) {
        MachineStatus status = muster.log.status(instance.machine);
        return instance.id.equals(status.instanceId())
                && status.uid().equals(uidOf(instance))
                && muster.log.journal(instance.machine).machine().isIn(Stage::isInService)
                && !Boolean.FALSE.equals(status.ready())
                && !status.hasWarning(Warning.NOT_RUNNING)
                && status.phase() != Phase.STOPPED;
    }

    private boolean isDenied(Resource instance) {
        Machine machine = muster.log.journal(instance.machine).machine();
        return machine.isIn(Stage.LOST::equals)
                && machine.attempt().token().equals(instance.token)
                && muster.log.wasProvisioned(instance)
                && !isChecked(instance);
    }
}
