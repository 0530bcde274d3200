package io.muster.simulation;

import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.lifecycle.Stage;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Request;
import io.muster.simulation.clouds.Resource;
import io.muster.simulation.clouds.Tenancy;
import io.muster.simulation.clouds.Troubles;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The storm's requests for machines that last: kept volumes, power, ttl, adopting and forgetting. */
final class LifeRequests {

    /** A forgotten instance stays, and MAAS has few nodes. */
    private static final int MOST_FORGETS = 3;

    private final Installation muster;
    private final World world;
    private final Function<String, Tenancy> usualAccount;
    private int forgets;

    LifeRequests(Installation muster, Function<String, Tenancy> usualAccount) {
        this.muster = muster;
        this.usualAccount = usualAccount;
        world = muster.world;
    }

    /** Like the storm, a run has only some kinds. */
    List<Runnable> draw() {
        List<Runnable> kinds = new ArrayList<>(List.of(this::apply, this::apply, this::apply));
        Stream.<Runnable>of(
                        this::power,
                        this::power,
                        this::extend,
                        this::destroyVolume,
                        this::adopt,
                        this::forget,
                        this::troubleChanges)
                .filter(any -> world.chance(0.65))
                .forEach(kinds::add);
        return kinds;
    }

    private void apply() {
        String name = anyName();
        MachineSpec spec = Specs.living(usualAccount.apply(name).cloud, world);
        if (world.chance(0.3)) {
            muster.operator.replace(name, spec);
        } else {
            muster.operator.apply(name, spec);
        }
    }

    private void power() {
        for (Machine machine : muster.log.machines()) {
            if (machine.isIn(Stage::isInService) && world.chance(0.6)) {
                PowerAction action = machine.phase() == Phase.STOPPED
                        ? PowerAction.START
                        : world.pick(List.of(PowerAction.values()));
                muster.operator.command(new Request.Power(machine.name(), null, action));
            }
        }
    }

    private void extend() {
        muster.log.machines().stream()
                .filter(machine -> machine.order().expiresAt() != null && world.chance(0.5))
                .forEach(machine ->
                        muster.operator.command(new Request.Extend(machine.name(), null, Duration.ofSeconds(20))));
    }

    private void destroyVolume() {
        muster.log.machines().stream()
                .filter(machine -> !machine.volumes().isEmpty() && world.chance(0.5))
                .forEach(machine -> muster.operator.command(new Request.DestroyVolume(
                        machine.name(), world.pick(machine.volumes()).name())));
    }

    /** Mostly one that is nobody's, and now and then any at all. */
    private void adopt() {
        String name = anyName();
        Tenancy account = usualAccount.apply(name);
        Storm.addForeign(muster, account, world.chance(0.7) ? "" : "theirs");
        boolean any = world.chance(0.3);
        List<Resource> instances = account.project.instances().stream()
                .filter(each -> any || each.foreign || each.released)
                .toList();
        if (!instances.isEmpty()) {
            muster.operator.replace(name, Specs.adopting(account.cloud, world.pick(instances).id));
            if (world.chance(0.3)) {
                world.time.run(world.upTo(world.weather.latency().multipliedBy(20)));
                muster.operator.destroy(name);
            }
        }
    }

    private void forget() {
        if (forgets++ < MOST_FORGETS) {
            muster.operator.forget(anyName(), world.chance(0.4));
        }
    }

    private void troubleChanges() {
        Troubles troubles = world.pick(muster.accounts).project.troubles;
        troubles.gigabyteQuota = world.pick(List.of(0L, 15L, Long.MAX_VALUE));
        troubles.changesFailWith = world.pick(List.of(0, 0, 400, 409, 503));
        boolean answer = world.chance(0.5);
        muster.services.guests = target -> answer ? Optional.empty() : Optional.of("refuses connections");
    }

    private String anyName() {
        return world.pick(Storm.NAMES);
    }
}
