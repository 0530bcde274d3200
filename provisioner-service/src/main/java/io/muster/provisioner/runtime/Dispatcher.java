package io.muster.provisioner.runtime;

import static java.util.stream.Collectors.toSet;

import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Vault;
import io.muster.core.text.Named;
import io.muster.core.text.Texts;
import io.muster.messaging.kafka.Progress;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.runtime.Loop;
import io.muster.messaging.runtime.SecretFiles;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.DueSteps;
import io.muster.provisioner.accounts.AccountsFile;
import io.muster.provisioner.cloud.Account;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** Takes this replica's share of the accounts, and keeps a runner going for each. */
@Singleton
@Default
@Readiness
class Dispatcher implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class);
    /** Well within the ten seconds by which a lease outlasts a call. Whatever changes on this replica brings a round at once. */
    private static final Duration ROUND = Duration.ofSeconds(3);

    private static final Duration WHILE_UNSETTLED = Duration.ofSeconds(1);
    private static final Duration BETWEEN_FILE_READS = Duration.ofSeconds(1);

    private final Database database;
    private final Progress progress;
    private final Leases leases;
    private final LiveMachines live;
    private final Announcer announcer;
    private final Pauses pauses;
    private final DueSteps steps;
    private final Doorbell doorbell;
    private final Runners newRunner;
    private final Set<CloudKind> served;
    private final AccountsFile file;
    private final Map<String, AccountRunner> runners = new ConcurrentHashMap<>();
    private final Loop loop = new Loop("dispatcher", this::round);
    private final Loop fileWatch = new Loop("accounts-file", this::watchFile);
    private volatile boolean ready;
    private volatile boolean stopping;

    /** What a round reads from the database. */
    private record Needs(List<AccountInfo> live, Set<String> paused, List<String> due) {}

    private interface Runners {
        AccountRunner create(Lease lease, Account account, boolean paused);
    }

    Dispatcher(
            Settings settings,
            Database database,
            Progress progress,
            Leases leases,
            LiveMachines live,
            Announcer announcer,
            Pauses pauses,
            DueSteps steps,
            Doorbell doorbell,
            Logbook logbook,
            AttemptIndex index,
            InstantSource clock) {
        this.database = database;
        this.progress = progress;
        this.leases = leases;
        this.live = live;
        this.announcer = announcer;
        this.pauses = pauses;
        this.steps = steps;
        this.doorbell = doorbell;
        Vault vault = new Vault(SecretFiles.read(settings.keyFile(), "MUSTER_KEY_FILE"));
        newRunner = (lease, account, paused) -> new AccountRunner(
                lease, account, paused, new AccountRunner.Means(logbook, index, vault, clock), loop::wake);
        served = settings.clouds()
                .map(names -> names.stream().map(Dispatcher::cloud).collect(toSet()))
                .orElseGet(() -> EnumSet.allOf(CloudKind.class));
        file = new AccountsFile(settings.accountsFile(), served, clock);
    }

    void start(@Observes StartupEvent start) {
        pauses.onChange(loop::wake);
        doorbell.listen(this::wake);
        fileWatch.start();
        loop.start();
    }

    /** Lets calls in flight end and be recorded, so that a clean stop leaves no outcome unknown. */
    void stop(@Observes ShutdownEvent stop) throws InterruptedException {
        synchronized (this) {
            stopping = true;
        }
        long deadline = System.nanoTime() + AccountRunner.DRAIN.toNanos();
        runners.values().forEach(AccountRunner::beginDraining);
        List<Lease> free = new ArrayList<>();
        for (AccountRunner runner : runners.values()) {
            if (runner.awaitDrained(Duration.ofNanos(deadline - System.nanoTime()))) {
                free.add(runner.lease);
            }
        }
        fileWatch.stop();
        loop.stop();
        runners.values().forEach(AccountRunner::close);
        try {
            leases.withdraw();
            leases.release(free);
        } catch (RuntimeException e) {
            LOG.warnf("The leases could not be given up, and will run out: %s", e.toString());
        }
    }

    /** Empty unless this replica may call the account's cloud now. */
    Optional<AccountRunner> leased(String account) {
        return Optional.ofNullable(runners.get(account)).filter(runner -> runner.lease.coversCall());
    }

    void wake(String account) {
        AccountRunner runner = runners.get(account);
        if (runner != null) {
            runner.wake();
        }
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("accounts announced").status(ready).build();
    }

    private Duration watchFile() {
        if (file.refresh()) {
            loop.wake();
        }
        return BETWEEN_FILE_READS;
    }

    private Duration round() {
        renew();
        if (stopping) {
            return ROUND;
        }
        Map<String, Account> listed = file.accounts();
        Map<String, Account> accounts = new HashMap<>(listed);
        announcer.keepOnly(accounts.keySet(), served);
        if (!progress.awaitCaughtUp(Topic.EVENTS, WHILE_UNSETTLED)
                || !progress.awaitCaughtUp(Topic.PAUSES, WHILE_UNSETTLED)) {
            return Duration.ZERO;
        }
        Needs needs = database.call(
                () -> new Needs(live.accounts(), pauses.accounts(), steps.busy(List.copyOf(runners.keySet()))));
        needs.due().forEach(this::wake);
        needs.live().stream()
                .filter(needed -> served.contains(needed.cloud()))
                .forEach(needed -> accounts.computeIfAbsent(needed.name(), name -> MissingAccount.of(needed)));
        runners.forEach(
                (name, runner) -> accounts.computeIfAbsent(name, any -> MissingAccount.of(info(runner.account()))));

        // A database that was emptied under this replica has free leases, and machines as they were long ago.
        progress.requireUnbroken();
        Shares shares = leases.offer(listed.keySet());
        accounts.values().forEach(account -> run(account, needs.paused().contains(account.name()), shares));
        announcer.announce(runners.values().stream()
                .filter(runner -> listed.containsKey(runner.lease.account))
                .map(runner -> runner.status(file.problem().orElse(null)))
                .collect(toSet()));
        ready = true;
        boolean settled = listed.keySet().stream().allMatch(name -> shares.isOurs(name) == runners.containsKey(name));
        return settled ? ROUND : WHILE_UNSETTLED;
    }

    private void renew() {
        List<Lease> held = leases.renew(
                runners.values().stream().map(runner -> runner.lease).toList());
        for (AccountRunner runner : List.copyOf(runners.values())) {
            if (runner.isLost() || !held.contains(runner.lease)) {
                LOG.warnf("Account %s has gone to another replica", runner.lease.account);
                runners.remove(runner.lease.account);
                runner.close();
            }
        }
    }

    private void run(Account account, boolean paused, Shares shares) {
        AccountRunner runner = runners.get(account.name());
        boolean standIn = account.connector() instanceof MissingAccount;
        if (runner == null) {
            // A former life's lease is taken even to be handed over, which is quicker than letting it run out.
            if (shares.isOurs(account.name()) || shares.isInOurName(account.name())) {
                leases.acquire(info(account), standIn).ifPresent(lease -> begin(lease, account, paused));
            }
            return;
        }
        if (runner.isDraining() || !shares.isOurs(account.name())) {
            handOver(runner);
            return;
        }
        runner.pause(paused);
        if (!runner.account().equals(account) && (standIn || leases.confirm(runner.lease))) {
            runner.use(account);
        }
    }

    private void begin(Lease lease, Account account, boolean paused) {
        synchronized (this) {
            if (!stopping) {
                AccountRunner runner = newRunner.create(lease, account, paused);
                runners.put(account.name(), runner);
                runner.start();
                LOG.infof("Took account %s, at epoch %d", account.name(), lease.epoch);
                return;
            }
        }
        leases.release(List.of(lease));
    }

    /** Like a clean stop for one account. It takes as many rounds as the calls in flight need. */
    private void handOver(AccountRunner runner) {
        runner.beginDraining();
        if (runner.isDrained()) {
            runners.remove(runner.lease.account);
            runner.close();
            leases.release(List.of(runner.lease));
            LOG.infof("Handed account %s over to another replica", runner.lease.account);
        }
    }

    private static AccountInfo info(Account account) {
        return new AccountInfo(account.name(), account.cloud());
    }

    private static CloudKind cloud(String name) {
        return Named.parse(CloudKind.class, name.strip())
                .orElseThrow(() -> new IllegalArgumentException("MUSTER_CLOUDS names " + Texts.quoted(name)
                        + "; the clouds are " + Named.choices(CloudKind.class)));
    }
}
