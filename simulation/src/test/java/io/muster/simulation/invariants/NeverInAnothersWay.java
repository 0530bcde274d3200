package io.muster.simulation.invariants;

import io.muster.core.diagnosis.Category;
import io.muster.simulation.Installation;
import io.muster.simulation.Specs;
import io.muster.simulation.clouds.Tenancy;
import io.muster.simulation.services.Services;
import java.time.Duration;

/** A machine that a cloud has room for runs soon, whatever other machines, zones and accounts are waiting for. */
public final class NeverInAnothersWay extends Invariant {

    /** Two builds, since it tries the full zone first, with a delete between them. */
    private static final Duration SOON = Duration.ofSeconds(75);

    /** An error that was taken for a full zone holds that zone, until each machine in the hold has had its probe. */
    private static final Duration BEHIND_A_MISJUDGED_HOLD = Duration.ofMinutes(15);

    public NeverInAnothersWay(Installation muster) {
        super(muster);
    }

    public void aBystanderRunsSoonIn(Tenancy account) {
        String name = "bystander";
        muster.operator.apply(name, Specs.flexible(account.cloud));
        boolean isMisled = muster.log.machines().stream()
                .map(machine -> muster.log.status(machine.name()))
                .anyMatch(status -> status.hold() != null
                        && status.error().rule().equals(Services.MISJUDGED)
                        && status.error().category() == Category.CAPACITY);
        Duration limit = isMisled ? BEHIND_A_MISJUDGED_HOLD : SOON;
        boolean runs = muster.runUntil(
                limit,
                () -> account.project
                        .ours()
                        .anyMatch(each ->
                                each.machine.equals(name) && each.isInstance() && each.runsAt(muster.world.now())));
        require(runs, () -> "after " + limit + " it does not run: " + muster.log.status(name));
    }
}
