package io.muster.simulation.invariants;

import io.muster.core.event.Event;
import io.muster.core.event.PoolRule;
import io.muster.core.event.Wish;
import io.muster.core.pool.Pool;
import io.muster.core.spec.MachineSpec;
import io.muster.simulation.Guests;
import io.muster.simulation.Installation;
import io.muster.simulation.clouds.Resource;
import io.muster.simulation.clouds.Troubles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A spec that cannot work costs a bounded number of machines, and a braked pool rolls no member. */
public final class BrakeHolds extends PoolInvariant {
    /** The machines that the pool has asked for with a spec that cannot work, since a person last stepped in. */
    private final Set<String> hopeless = new HashSet<>();

    private int most;
    private boolean wasBraked;

    public BrakeHolds(Installation muster) {
        super(muster);
        muster.accounts.forEach(
                account -> account.project.onCreate = account.project.onCreate.andThen(this::isPaidFor));
    }

    @Override
    void stored(List<Event> events, Pool pool) {
        for (Event event : events) {
            if (event.cause() != null && ruleOf(event) == null) {
                hopeless.clear();
            }
            require(
                    ruleOf(event) != PoolRule.ROLL || !wasBraked || !pool.isBraked(),
                    () -> "it is braked, and rolls " + event.name());
            if (ruleOf(event) != null
                    && event.fact() instanceof Wish.ProvisionRequested request
                    && request.revision() == 1
                    && cannotWork(request.spec())) {
                hopeless.add(event.uid());
                // All of a new pool start at once, and the last spec that worked gets its own row of failures.
                most = pool.ceiling() + 2 * pool.limits().brakeAfter();
                // One that no cloud builds leaves no record there.
                require(
                        hopeless.size() <= most
                                || request.spec().build().image().contains(Guests.BROKEN_IMAGE),
                        () -> "more than " + most + " machines have had image "
                                + request.spec().build().image());
            }
        }
        wasBraked = pool.isBraked();
    }

    private void isPaidFor(Resource made) {
        if (made.isInstance() && hopeless.contains(uidOf(made))) {
            long paid = Stream.concat(membersInstances(), Stream.of(made))
                    .map(this::uidOf)
                    .filter(hopeless::contains)
                    .distinct()
                    .count();
            require(paid <= most, () -> "the clouds have built more than " + most + " machines of image " + made.image);
        }
    }

    private static boolean cannotWork(MachineSpec spec) {
        String image = spec.build().image();
        return image.contains(Troubles.NO_SUCH_IMAGE) || (image.contains(Guests.BROKEN_IMAGE) && spec.ready() != null);
    }
}
