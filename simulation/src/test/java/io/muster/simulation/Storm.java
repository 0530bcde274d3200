package io.muster.simulation;

import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Launch;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Phase;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Secret;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.OutgoingRecord;
import io.muster.engine.log.Topic;
import io.muster.provisioning.cloud.Job;
import io.muster.simulation.clouds.Project;
import io.muster.simulation.clouds.Resource;
import io.muster.simulation.clouds.Tenancy;
import io.muster.simulation.clouds.Troubles;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.services.Deployment;
import io.muster.simulation.world.Daemon;
import io.muster.simulation.world.Weather;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Requests and mishaps at any moment, on top of what the {@link Weather} does to each write and call. */
public final class Storm {

    static final List<String> NAMES = List.of("a", "b", "c", "d");

    private static final int BLOWS = 60;

    private final Installation muster;
    private final World world;
    private boolean forPool;

    Storm(Installation muster) {
        this.muster = muster;
        world = muster.world;
    }

    /** With {@code pool}, its requests take the place of those for single machines. */
    void blow(PoolRequests pool) {
        forPool = pool != null;
        world.weather = Weather.draw(world);
        world.note(world.weather::toString);
        List<Runnable> kinds = new ArrayList<>(
                forPool ? pool.draw() : List.of(this::apply, this::apply, this::request, this::request));
        if (world.chance(0.3)) {
            muster.services.misjudged = 0.1;
            kinds.addAll(forPool ? List.of() : List.of(this::applyLikeAnother, this::applyLikeAnother));
        }
        Stream.<Runnable>of(
                        this::killOrFreeze,
                        this::drain,
                        this::backUpOrRestore,
                        this::repeatOldEvents,
                        this::troubleLog,
                        this::publish,
                        this::loseWhatIsUnpublished,
                        this::troubleCloud,
                        this::troubleCloud,
                        this::lie,
                        this::changeInPlace,
                        this::editAccount,
                        this::meddle)
                .filter(any -> world.chance(0.6))
                .forEach(kinds::add);
        if (!forPool && world.chance(0.5)) {
            kinds.addAll(new LifeRequests(muster, this::account).draw());
        }
        for (int i = 0; i < BLOWS; i++) {
            world.pick(kinds).run();
            world.time.run(world.upTo(world.pick(
                    List.of(world.weather.latency().multipliedBy(10), Duration.ofSeconds(4), Duration.ofSeconds(40)))));
        }
        world.weather = Weather.CALM;
        muster.services.misjudged = 0;
        muster.services.all.forEach(service -> service.lag = Duration.ZERO);
    }

    private void apply() {
        String name = world.pick(NAMES);
        muster.operator.apply(name, spec(name));
    }

    /** Asks for a new machine with the spec of one that runs. */
    private void applyLikeAnother() {
        List<Machine> running = muster.log.machines().stream()
                .filter(machine -> machine.phase() == Phase.PROVISIONED)
                .toList();
        if (!running.isEmpty()) {
            Machine model = world.pick(running);
            String name = world.pick(
                    NAMES.stream().filter(other -> !other.equals(model.name())).toList());
            muster.operator.replace(name, model.activeSpec());
        }
    }

    /** Another spec for a provisioned machine on MAAS, which may well be refused. */
    private void changeInPlace() {
        for (Machine machine : muster.log.machines()) {
            if (!forPool
                    && machine.phase() == Phase.PROVISIONED
                    && machine.activeSpec().cloud().id().equals("maas")
                    && world.chance(0.5)) {
                muster.account(machine.account()).project.troubles.changesFailWith =
                        world.pick(List.of(0, 0, 400, 403, 409, 503));
                muster.operator.apply(machine.name(), world.pick(Specs.particularTo(new CloudKind("maas"))));
            }
        }
    }

    private void request() {
        String name = world.pick(NAMES);
        switch (world.random.nextInt(4)) {
            case 0 -> muster.operator.retry(name);
            case 1 -> muster.operator.replace(name, spec(name));
            default -> muster.operator.destroy(name);
        }
    }

    /** Mostly the machine's usual account, and now and then another. */
    private Tenancy account(String name) {
        List<Tenancy> accounts = muster.accounts;
        return world.chance(0.1) ? world.pick(accounts) : accounts.get(NAMES.indexOf(name) % accounts.size());
    }

    private MachineSpec spec(String name) {
        Tenancy account = account(name);
        return world.pick(world.chance(0.4) ? Specs.particularTo(account.cloud) : Specs.of(account.cloud));
    }

    private void killOrFreeze() {
        Deployment<?> service = world.chance(0.5) ? muster.services.provisioners : world.pick(muster.services.all);
        Daemon replica = world.pick(service.replicas);
        if (world.chance(0.6)) {
            replica.freeze(world.upTo(Duration.ofMinutes(2)));
        } else if (replica.isRunning()) {
            replica.kill(world.upToSeconds(60));
        }
    }

    private void drain() {
        muster.services.drain(world.pick(muster.services.provisioners.replicas), world.upToSeconds(5));
    }

    private void publish() {
        String name = forPool ? NAMES.get(1) : world.pick(NAMES);
        muster.operator.publish(name, world.chance(0.7) ? spec(name) : null);
    }

    /** What a relay does with the outbox of an old backup. */
    private void repeatOldEvents() {
        MemoryLog log = muster.services.log;
        List<LogRecord> records = log.records(world.pick(MemoryLog.partitionsOf(Topic.EVENTS)));
        int from = world.random.nextInt(records.size() + 1);
        List.copyOf(records.subList(from, Math.min(from + 10, records.size())))
                .forEach(old -> log.send(new OutgoingRecord(Topic.EVENTS.id(), old.key(), old.value(), old.headers())));
    }

    /** A service reads the log ever later, or a partition has no leader. */
    private void troubleLog() {
        if (world.chance(0.7)) {
            world.pick(muster.services.all).lag = world.chance(0.5) ? Duration.ZERO : world.upToSeconds(20);
        } else {
            muster.services.loseLeader(
                    world.pick(MemoryLog.partitionsOf(Topic.EVENTS)).number(), world.upToSeconds(60));
        }
    }

    private void backUpOrRestore() {
        Deployment<?> service = world.pick(muster.services.all);
        if (world.chance(0.6)) {
            service.database.backUp();
            return;
        }
        restore(service);
    }

    /** A service cannot publish while a request comes in, and may then lose its database. */
    private void loseWhatIsUnpublished() {
        Deployment<?> service = world.pick(muster.services.all);
        service.cutOffUntil = world.now().plus(world.upToSeconds(15));
        publish();
        world.time.run(world.upToSeconds(5));
        if (world.chance(0.3)) {
            restore(service);
        }
    }

    private void restore(Deployment<?> service) {
        if (service.equals(muster.services.requests)) {
            muster.operator.forgetUnpublished();
            muster.hasLostWishes |= !service.unpublishedEvents().isEmpty();
        }
        if (service.equals(muster.services.provisioners)) {
            muster.unlogged.addAll(service.unpublishedEvents());
        }
        service.restore(world.chance(0.3));
    }

    private void troubleCloud() {
        Project project = world.pick(muster.accounts).project;
        Troubles troubles = project.troubles;
        switch (world.random.nextInt(8)) {
            case 0 -> troubles.coreQuota = world.random.nextInt(12);
            case 1, 2 -> troubles.fullZones.add(world.pick(List.of(Specs.CRAMPED_ZONE, Specs.ROOMY_ZONE)));
            case 3 -> troubles.outOfService.add(world.pick(List.of(Operation.values())));
            case 4 -> {
                troubles.passwordIsWrong = world.chance(0.5);
                troubles.imageIsGone = !troubles.passwordIsWrong;
            }
            case 5 -> troubles.forbidden.add(world.pick(NAMES));

            default -> project.troubles = new Troubles();
        }
    }

    /** For minutes, the cloud says of instances that exist that they do not: in its lists, or in every read. */
    private void lie() {
        Project project = world.pick(muster.accounts).project;
        Instant until = world.now().plus(world.upToSeconds(300));
        boolean everywhere = world.chance(0.7);
        world.note(() ->
                project.name + " denies its instances " + (everywhere ? "everywhere" : "in lists") + " until " + until);
        project.troubles.listsLieUntil = until;
        project.troubles.readsLieUntil = everywhere ? until : Instant.MIN;
    }

    private void editAccount() {
        Tenancy account = world.pick(muster.accounts);
        boolean paused = world.chance(0.2);
        muster.operator.pause(account.name(), paused);
        account.edit(world.chance(0.3));
        muster.services.accountsChanged();
        world.note(
                () -> "account " + account.name() + ": paused " + paused + ", misdirected " + account.isMisdirected());
    }

    /** Other people use the cloud too. */
    private void meddle() {
        Tenancy account = world.pick(muster.accounts);
        List<Resource> instances =
                account.project.ours().filter(Resource::isInstance).toList();
        if (world.chance(0.5) && !instances.isEmpty()) {
            account.project.lose(world.pick(instances));
            return;
        }
        addForeign(
                muster,
                account,
                world.pick(List.of(
                        "theirs", muster.services.requestTables.installation().orElse("theirs"))));
    }

    /** The {@code installation} is that of its mark, or empty. */
    static void addForeign(Installation muster, Tenancy account, String installation) {
        World world = muster.world;
        MachineSpec spec = Specs.modest(account.cloud);
        Launch launch = new Launch(account.name(), spec.choices().placements().get(0), null, Map.of(), Map.of());
        account.project.addForeign(new Job(
                installation, world.newId("their-token"), world.pick(NAMES), spec, launch, null, Secret::sealed));
    }
}
