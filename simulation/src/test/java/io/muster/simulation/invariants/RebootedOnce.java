package io.muster.simulation.invariants;

import io.muster.core.event.Wish;
import io.muster.core.spec.PowerAction;
import io.muster.simulation.Installation;
import io.muster.simulation.clouds.Call;
import java.util.HashMap;
import java.util.Map;

/** An instance is rebooted no more often than that was asked for. */
public final class RebootedOnce extends Invariant {

    private final Map<String, Integer> allowed = new HashMap<>();

    public RebootedOnce(Installation muster) {
        super(muster);
        muster.log.onEvent((event, after) -> {
            if (event.fact() instanceof Wish.RetryRequested
                    || (event.fact() instanceof Wish.PowerRequested power && power.action() == PowerAction.REBOOT)) {
                allowed.merge(event.name(), 1, Integer::sum);
            }
        });
        muster.accounts.forEach(account ->
                account.project.running.onChange = account.project.running.onChange.andThen((instance, call) -> require(
                        call != Call.REBOOT || allowed.merge(instance.machine, -1, Integer::sum) >= 0,
                        () -> instance + " is rebooted once too often")));
    }
}
