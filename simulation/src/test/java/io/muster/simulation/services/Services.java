package io.muster.simulation.services;

import io.muster.core.access.AccessFile;
import io.muster.core.diagnosis.Category;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Diagnosis;
import io.muster.core.diagnosis.Rulebook;
import io.muster.core.policy.Classifier;
import io.muster.core.policy.Policy;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Vault;
import io.muster.engine.classifier.ClassifierService;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.RequestService;
import io.muster.engine.requests.UpgradeGate;
import io.muster.engine.status.StatusService;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.SpecSecrets;
import io.muster.provisioning.readiness.Prober;
import io.muster.provisioning.runtime.AccountSource;
import io.muster.provisioning.runtime.Dispatcher;
import io.muster.provisioning.runtime.ProvisionerService;
import io.muster.provisioning.runtime.ProvisionerTables;
import io.muster.simulation.memory.MemoryDatabase;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.memory.MemoryProvisionerTables;
import io.muster.simulation.memory.MemoryRequestTables;
import io.muster.simulation.memory.MemoryStatusTables;
import io.muster.simulation.world.Daemon;
import io.muster.simulation.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All four services, as production puts them together, on one log. */
public final class Services {
    public static final Vault VAULT = new Vault("a key that is long enough for the vault");

    /** The rule of a diagnosis that is wrong on purpose. */
    public static final String MISJUDGED = "misjudged";

    private static final Rulebook RULES = new Rulebook();
    private static final Policy POLICY = Policy.defaults();

    public final MemoryLog log;
    public final MemoryRequestTables requestTables;
    public final MemoryStatusTables statusTables;
    public final Deployment<RequestService> requests;
    public final Deployment<ProvisionerService> provisioners;
    public final Deployment<StatusService> statuses;
    public final List<Deployment<?>> all;

    public AccessFile access = AccessFile.ABSENT;
    public UpgradeGate gate = UpgradeGate.OPEN;

    /** The share of errors that the classifier gives another category than its rules do. */
    public double misjudged;

    /** What each ready check finds wrong. */
    public Function<Prober.Target, Optional<String>> guests = target -> Optional.empty();

    private final World world;

    private record Listed(Supplier<List<Account>> source) implements AccountSource {
        @Override
        public Map<String, Account> accounts() {
            Map<String, Account> byName = new TreeMap<>();
            source.get().forEach(account -> byName.put(account.name(), account));
            return byName;
        }

        @Override
        public Optional<String> problem() {
            return Optional.empty();
        }
    }

    /**
     * @param accounts gives a provisioner's accounts as they are at the moment
     * @param stableNames whether a provisioner keeps its name over a restart, and so takes its leases back at once
     */
    public Services(World world, int replicas, boolean stableNames, Function<Daemon, List<Account>> accounts) {
        this.world = world;
        log = new MemoryLog(world.time);

        MemoryDatabase requestDatabase = new MemoryDatabase();
        requestTables = new MemoryRequestTables(requestDatabase, world.time);
        requests = new Deployment<>(
                "request",
                world,
                log,
                requestDatabase,
                replicas,
                process -> new RequestService(
                        process.engine(),
                        requestTables,
                        new RequestService.Settings(VAULT, () -> access, () -> gate.waitsFor()),
                        changes -> {}));

        MemoryDatabase provisionerDatabase = new MemoryDatabase();
        ProvisionerTables tables = new MemoryProvisionerTables(provisionerDatabase, world.time);
        provisioners = new Deployment<>(
                "provisioner",
                world,
                log,
                provisionerDatabase,
                replicas,
                process -> new ProvisionerService(
                        process.engine(),
                        tables,
                        new Dispatcher.Settings(
                                stableNames ? process.name : world.newId(process.name),
                                Set.copyOf(CloudKind.all()),
                                new Listed(() -> accounts.apply(process)),
                                new SpecSecrets(VAULT, "http://muster.test"),
                                (target, result) ->
                                        process.after(world.latency(), () -> result.accept(guests.apply(target)))),
                        this::notifyProvisioners));

        MemoryDatabase statusDatabase = new MemoryDatabase();
        statusTables = new MemoryStatusTables(statusDatabase);
        statuses = new Deployment<>(
                "status",
                world,
                log,
                statusDatabase,
                replicas,
                process -> new StatusService(process.engine(), statusTables, statusTables));

        Classifier classifier = new Classifier(this::diagnose, POLICY, world.random);
        all = List.of(
                requests,
                provisioners,
                statuses,
                new Deployment<>(
                        "classifier",
                        world,
                        log,
                        new MemoryDatabase(),
                        replicas,
                        process -> new ClassifierService(process.engine(), () -> classifier)));
    }

    /** Whether every process runs, and has read all that any has written. */
    public boolean areInStep() {
        return all.stream().allMatch(Deployment::isInStep);
    }

    /** As when an accounts file is saved. */
    public void accountsChanged() {
        provisioners.running().forEach(service -> service.dispatcher().roundSoon());
    }

    /** SIGTERM: the provisioner ends its calls, gives up its leases, and is started again. */
    public void drain(ServiceProcess<ProvisionerService> provisioner, Duration downtime) {
        provisioner.after(Duration.ofMillis(100), () -> {
            if (provisioner.service().dispatcher().drain()) {
                provisioner.stop(downtime);
            } else {
                drain(provisioner, downtime);
            }
        });
    }

    /** One partition of the events can be neither read nor written for a while. */
    public void loseLeader(int partition, Duration length) {
        if (log.leaderless.isEmpty()) {
            log.leaderless.add(partition);
            world.time.after(length, () -> {
                log.leaderless.clear();
                all.forEach(deployment -> deployment.readSoon(Topic.EVENTS));
            });
        }
    }

    private Diagnosis diagnose(CloudKind cloud, CloudError error) {
        Diagnosis right = RULES.diagnose(cloud, error);
        if (!world.chance(misjudged)) {
            return right;
        }
        Category wrong = world.pick(Stream.of(Category.values())
                .filter(category -> category != right.category())
                .toList());
        return new Diagnosis(wrong, MISJUDGED, right.advice(), null, world.chance(0.5), world.chance(0.5), null, null);
    }

    private void notifyProvisioners(List<String> accounts) {
        if (!accounts.isEmpty() && !world.chance(world.weather.outages())) {
            provisioners.database.whenDurable(
                    () -> provisioners.running().forEach(service -> accounts.forEach(service.dispatcher()::wake)));
        }
    }
}
