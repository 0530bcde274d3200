package io.muster.simulation.invariants;

import io.muster.simulation.Installation;
import io.muster.simulation.Specs;
import io.muster.simulation.clouds.Tenancy;
import java.time.Duration;

/** A machine that a cloud has room for runs soon, whatever other machines, zones and accounts are waiting for. */
public final class NeverInAnothersWay extends Invariant {

    /** Two builds, since it tries the full zone first, with a delete between them. */
    private static final Duration SOON = Duration.ofSeconds(75);

    public NeverInAnothersWay(Installation muster) {
        super(muster);
    }

    public void aBystanderRunsSoonIn(Tenancy account) {
        String name = "bystander";
        muster.operator.apply(name, Specs.flexible(account.cloud));
        boolean runs = muster.runUntil(
                SOON,
                () -> account.project
                        .ours()
                        .anyMatch(each ->
                                each.machine.equals(name) && each.isInstance() && each.runsAt(muster.world.now())));
        require(runs, () -> "after " + SOON + " it does not run: " + muster.log.status(name));
    }
}
