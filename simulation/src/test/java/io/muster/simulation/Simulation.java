package io.muster.simulation;

import io.muster.core.api.ErrorStatus;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.VolumeStatus;
import io.muster.core.diagnosis.Finding;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Request;
import io.muster.simulation.clouds.Tenancy;
import io.muster.simulation.clouds.Troubles;
import io.muster.simulation.clouds.Volumes;
import io.muster.simulation.invariants.AdoptsOnlyByTags;
import io.muster.simulation.invariants.AlwaysSaysWhy;
import io.muster.simulation.invariants.BrakeHolds;
import io.muster.simulation.invariants.ClaimedOnce;
import io.muster.simulation.invariants.ConvergesToCount;
import io.muster.simulation.invariants.ExpiresOnce;
import io.muster.simulation.invariants.ForgottenStays;
import io.muster.simulation.invariants.NeverAboveSurge;
import io.muster.simulation.invariants.NeverBelowAvailable;
import io.muster.simulation.invariants.NeverInAnothersWay;
import io.muster.simulation.invariants.NeverLostToAPassingError;
import io.muster.simulation.invariants.NeverSomeoneElses;
import io.muster.simulation.invariants.NeverStoppedWhileLoginWorks;
import io.muster.simulation.invariants.NeverStuck;
import io.muster.simulation.invariants.NeverTwice;
import io.muster.simulation.invariants.NeverUnasked;
import io.muster.simulation.invariants.NothingAcceptedIsLost;
import io.muster.simulation.invariants.OneHolderAtATime;
import io.muster.simulation.invariants.RebootedOnce;
import io.muster.simulation.invariants.StatusFollowsLog;
import io.muster.simulation.invariants.VolumesAreKept;
import io.muster.simulation.invariants.WrittenOnce;
import io.muster.simulation.memory.MemoryStore;
import io.muster.simulation.services.Services;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * One run of the production engine of all four services, on one thread and a virtual clock. A storm of faults is
 * followed by troubles that last, then by a cloud with none, and at the end everything is destroyed.
 */
final class Simulation {

    /** Long enough for a sweep to take a late VM and then its NIC, and for a vanished instance to be noticed. */
    private static final Duration SWEEPS = Duration.ofSeconds(200);

    /** Every fourth seed has a pool in place of single machines. */
    private static final int SEEDS_PER_POOL = 4;

    /** Held, since a logger that nobody holds loses its handlers. */
    private static final Logger PRODUCT = Logger.getLogger("io.muster");

    final World world;

    private final Installation muster;
    private final NeverTwice neverTwice;
    private final NeverStuck neverStuck;
    private final NeverUnasked neverUnasked;
    private final StatusFollowsLog statusFollowsLog;
    private final VolumesAreKept volumesAreKept;
    private final ExpiresOnce expiresOnce;

    Simulation(World world, List<CloudKind> clouds) {
        this.world = world;
        muster = new Installation(world, clouds);
        new ForgottenStays(muster);
        new AdoptsOnlyByTags(muster);
        new RebootedOnce(muster);
        volumesAreKept = new VolumesAreKept(muster);
        expiresOnce = new ExpiresOnce(muster);
        neverTwice = new NeverTwice(muster);
        neverStuck = new NeverStuck(muster);
        new NeverSomeoneElses(muster);
        neverUnasked = new NeverUnasked(muster);
        new AlwaysSaysWhy(muster);
        new NeverLostToAPassingError(muster);
        new NeverStoppedWhileLoginWorks(muster);
        new WrittenOnce(muster);
        new OneHolderAtATime(muster);
        statusFollowsLog = new StatusFollowsLog(muster);
    }

    /** One account, in which machines get in each other's way, or two. */
    static void run(long seed, Consumer<String> trace) {
        World world = new World(seed, trace);
        List<CloudKind> clouds = Stream.generate(() -> world.pick(CloudKind.all()))
                .limit(1 + world.random.nextInt(2))
                .distinct()
                .toList();
        Simulation simulation = new Simulation(world, clouds);
        failingOnSwallowedBugs(() -> {
            PoolRequests pool = hasPool(seed) ? simulation.watchPool() : null;
            new Storm(simulation.muster).blow(pool);
            simulation.endureLastingTroubles();
            if (pool != null) {
                simulation.mendPool(pool);
            }
            simulation.mendEverything();
            simulation.destroyEverything();
        });
    }

    static boolean hasPool(long seed) {
        return seed % SEEDS_PER_POOL == SEEDS_PER_POOL - 1;
    }

    /** A machine moves on from a full zone, is replaced, and is destroyed. */
    void liveOneLife() {
        Tenancy account = muster.accounts.get(0);
        account.project.troubles.fullZones.add(Specs.CRAMPED_ZONE);
        failingOnSwallowedBugs(() -> {
            for (MachineSpec spec : List.of(Specs.flexible(account.cloud), Specs.modest(account.cloud))) {
                insist(() -> muster.operator.replace("a", spec));
                neverStuck.allAre(Phase.PROVISIONED, any -> true);
                neverTwice.cloudsHoldWhatStatusNames();
            }
            insist(() -> muster.operator.destroy("a"));
            neverStuck.allAre(Phase.DESTROYED, any -> true);
            neverTwice.cloudsHoldWhatStatusNames();
        });
    }

    /** A full zone, a quota that the largest size exceeds and a forbidden machine; and a second account's password. */
    private void endureLastingTroubles() {
        world.note(() -> "the storm is over");
        for (Tenancy account : muster.accounts) {
            mend(account);
            account.project.troubles.fullZones.add(Specs.CRAMPED_ZONE);
            account.project.troubles.coreQuota = account.project.usedCores() + 500;
            account.project.troubles.forbidden.add(Storm.NAMES.get(0));
            account.project.troubles.passwordIsWrong = !account.equals(muster.accounts.get(0));
        }
        world.time.run(Duration.ofMinutes(8));
        neverStuck.nothingIsOverdue();
        expiresOnce.noneIsOverdue();
        new NeverInAnothersWay(muster).aBystanderRunsSoonIn(muster.accounts.get(0));
    }

    private PoolRequests watchPool() {
        new NeverAboveSurge(muster);
        new NeverBelowAvailable(muster);
        new BrakeHolds(muster);
        new ClaimedOnce(muster);
        return new PoolRequests(muster);
    }

    /** First with no help, and then with a spec that works, and with whatever its status asks of a person. */
    private void mendPool(PoolRequests pool) {
        world.note(() -> "the clouds are mended");
        muster.accounts.forEach(this::mend);
        ConvergesToCount converges = new ConvergesToCount(muster);
        converges.comesToRestUnprompted();
        int count = world.random.nextInt(1, 4);
        Request.Apply sound = pool.sound("last", count);
        neverStuck.isAcceptedSoon(() -> muster.operator.command(sound));
        converges.reaches(count, "last", () -> {
            doAsAdvised();
            if (muster.services.areInStep()) {
                pool.doAsAdvised();
            }
        });
    }

    private void mendEverything() {
        world.note(() -> "all is mended");
        muster.accounts.forEach(this::mend);
        muster.services.guests = target -> Optional.empty();
        neverStuck.allComeToRest(this::doAsAdvised);
        awaitSweeps();
        new NothingAcceptedIsLost(muster).promisesAreKept();
        statusFollowsLog.isUpToDate();
        volumesAreKept.statusIsTrue();
        muster.log.machines().stream()
                .filter(machine -> machine.phase() == Phase.FAILED)
                .map(Machine::name)
                .forEach(muster.operator::retry);
        muster.log.machines().stream()
                .filter(machine -> machine.phase() == Phase.STOPPED)
                .forEach(
                        machine -> muster.operator.command(new Request.Power(machine.name(), null, PowerAction.START)));
        neverStuck.allComeToRest(this::doAsAdvised);
        // What an entry adopts may be gone, or another's.
        neverStuck.allAre(
                Phase.PROVISIONED,
                machine -> !machine.order().ends() && machine.order().spec().adopt() == null);
    }

    private void destroyEverything() {
        muster.operator.command(new Request.DestroyPool(PoolRequests.POOL));
        for (Machine machine : muster.log.machines()) {
            if (machine.order().spec().protect() && !machine.order().ends()) {
                muster.operator.apply(
                        machine.name(), Specs.modest(machine.order().spec().cloud()));
            }
            muster.operator.destroy(machine.name());
        }
        neverStuck.allAre(Phase.DESTROYED, machine -> machine.order().forget() == null);
        volumesAreKept.statusIsTrue();
        for (Machine machine : muster.log.machines()) {
            machine.volumes()
                    .forEach(volume ->
                            muster.operator.command(new Request.DestroyVolume(machine.name(), volume.name())));
        }
        neverStuck.allComeToRest(this::doAsAdvised);
        volumesAreKept.noneIsLeft();
        if (muster.resources().anyMatch(muster::isExcused)) {
            world.time.run(SWEEPS);
        }
        neverTwice.cloudsHoldWhatStatusNames();
        neverUnasked.historyHasEveryDelete();
    }

    /** Three troubles need a person: a forget of an instance that is gone, a misjudged adoption of one, and a volume that another instance has. */
    private void doAsAdvised() {
        for (Machine machine : muster.log.machines()) {
            MachineStatus status = muster.log.status(machine.name());
            if (status.phase() == Phase.FORGETTING && needsPerson(status.error())) {
                muster.operator.forget(machine.name(), true);
            }
            // A probe that gets the same error again is not judged again.
            if (status.hold() != null
                    && machine.order().spec().adopt() != null
                    && status.error().rule().equals(Services.MISJUDGED)) {
                muster.operator.retry(machine.name());
            }
            for (VolumeStatus volume : status.volumes()) {
                Volumes volumes = muster.account(volume.account()).project.volumes;
                volumes.existing().stream()
                        .filter(each -> each.id.equals(volume.id()))
                        .filter(each -> needsPerson(volume.error())
                                || (needsPerson(status.error())
                                        && status.error().message().contains("(" + each.id + ")")
                                        && volumes.holderOf(each)
                                                .filter(holder -> !holder.id.equals(status.instanceId()))
                                                .isPresent()))
                        .forEach(Volumes.Entry::detach);
            }
        }
    }

    private static boolean needsPerson(ErrorStatus error) {
        return error != null && Finding.IN_THE_WAY.code().equals(error.code());
    }

    private void awaitSweeps() {
        neverStuck.allComeToRest();
        world.time.run(SWEEPS);
        neverStuck.allComeToRest();
        neverTwice.cloudsHoldWhatStatusNames();
    }

    /** Muster is told of nothing, except that the account is resumed and its file leads to the right project again. */
    private void mend(Tenancy account) {
        account.project.troubles = new Troubles();
        neverStuck.isAcceptedSoon(() -> muster.operator.pause(account.name(), false));
        if (account.isMisdirected()) {
            account.edit(false);
            muster.services.accountsChanged();
        }
    }

    /** Sends a request again until it is accepted. */
    private void insist(Runnable request) {
        muster.operator.promises.clear();
        neverStuck.isAcceptedSoon(() -> {
            request.run();
            return !muster.operator.promises.isEmpty();
        });
    }

    /** The services log a bug and go on with the other machines, which is right in production and would hide it here. */
    static void failingOnSwallowedBugs(Runnable run) {
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord record) {
                if (record.getThrown() != null && !(record.getThrown() instanceof MemoryStore.Outage)) {
                    throw new AssertionError(record.getMessage(), record.getThrown());
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        PRODUCT.addHandler(handler);
        PRODUCT.setUseParentHandlers(false);
        try {
            run.run();
        } finally {
            PRODUCT.removeHandler(handler);
            PRODUCT.setUseParentHandlers(true);
        }
    }
}
