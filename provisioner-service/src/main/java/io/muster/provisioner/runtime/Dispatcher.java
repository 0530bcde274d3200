package io.muster.provisioner.runtime;

import static java.util.stream.Collectors.toSet;

import io.muster.core.spec.AccountInfo;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.Vault;
import io.muster.core.text.Named;
import io.muster.core.text.Texts;
import io.muster.messaging.kafka.Progress;
import io.muster.messaging.runtime.Loop;
import io.muster.messaging.runtime.SecretFiles;
import io.muster.messaging.store.Database;
import io.muster.provisioner.accounts.AccountsFile;
import io.muster.provisioner.cloud.Account;
import io.muster.provisioner.cloud.Permit;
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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** Keeps a runner going for each account that this replica has the lease of. */
@Singleton
@Default
@Readiness
class Dispatcher implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class);
    private static final Duration ROUND = Duration.ofSeconds(1);
    private static final Duration DRAIN = Permit.CALL_TIMEOUT.plusSeconds(2);

    private final Database database;
    private final Progress progress;
    private final Leases leases;
    private final LiveMachines live;
    private final Announcer announcer;
    private final BiFunction<Lease, Account, AccountRunner> newRunner;
    private final Set<CloudKind> served;
    private final AccountsFile file;
    private final Map<String, AccountRunner> runners = new ConcurrentHashMap<>();
    private final Loop loop = new Loop("dispatcher", this::round);
    private volatile boolean ready;
    private volatile boolean stopping;

    Dispatcher(
            Settings settings,
            Database database,
            Progress progress,
            Leases leases,
            LiveMachines live,
            Announcer announcer,
            Logbook logbook,
            AttemptIndex index,
            InstantSource clock) {
        this.database = database;
        this.progress = progress;
        this.leases = leases;
        this.live = live;
        this.announcer = announcer;
        Vault vault = new Vault(SecretFiles.read(settings.keyFile(), "MUSTER_KEY_FILE"));
        newRunner = (lease, account) -> new AccountRunner(lease, account, logbook, index, vault, clock);
        served = settings.clouds()
                .map(names -> names.stream().map(Dispatcher::cloud).collect(toSet()))
                .orElseGet(() -> EnumSet.allOf(CloudKind.class));
        file = new AccountsFile(settings.accountsFile(), served, clock);
    }

    void start(@Observes StartupEvent start) {
        loop.start();
    }

    /** Lets calls in flight end and be recorded, so that a clean stop leaves no outcome unknown. */
    void stop(@Observes ShutdownEvent stop) throws InterruptedException {
        stopping = true;
        long deadline = System.nanoTime() + DRAIN.toNanos();
        runners.values().forEach(AccountRunner::beginDraining);
        List<Lease> free = new ArrayList<>();
        for (AccountRunner runner : runners.values()) {
            if (runner.awaitDrained(Duration.ofNanos(deadline - System.nanoTime()))) {
                free.add(runner.lease);
            }
        }
        loop.stop();
        runners.values().forEach(AccountRunner::close);
        free.forEach(leases::release);
    }

    void wake(String account) {
        AccountRunner runner = runners.get(account);
        if (runner != null) {
            runner.wake();
        }
    }

    @Override
    public HealthCheckResponse call() {
        var response = HealthCheckResponse.named("accounts announced").status(ready);
        // A broken file does not stop the service, which goes on with the last good one.
        return response.withData("accountsFile", file.problem().isEmpty() ? "good" : "broken; see the log")
                .build();
    }

    private Duration round() {
        renew();
        if (stopping) {
            return ROUND;
        }
        file.refresh();
        Map<String, Account> accounts = new HashMap<>(file.accounts());
        announcer.announce(accounts.values().stream().map(Dispatcher::info).collect(toSet()), served);
        if (!progress.awaitCaughtUp(ROUND)) {
            return Duration.ZERO;
        }
        database.call(live::accounts).stream()
                .filter(needed -> served.contains(needed.cloud()))
                .forEach(needed -> accounts.computeIfAbsent(needed.name(), name -> MissingAccount.of(needed)));
        runners.forEach(
                (name, runner) -> accounts.computeIfAbsent(name, any -> MissingAccount.of(info(runner.account()))));
        accounts.values().forEach(this::run);
        ready = true;
        return ROUND;
    }

    private void renew() {
        for (AccountRunner runner : List.copyOf(runners.values())) {
            if (runner.isLost() || !leases.renew(runner.lease)) {
                LOG.warnf("Account %s has gone to another replica", runner.lease.account);
                runners.remove(runner.lease.account);
                runner.close();
            }
        }
    }

    private void run(Account account) {
        AccountRunner runner = runners.get(account.name());
        boolean standIn = account.connector() instanceof MissingAccount;
        if (runner == null) {
            leases.acquire(info(account), standIn).ifPresent(lease -> {
                AccountRunner started = newRunner.apply(lease, account);
                runners.put(account.name(), started);
                started.start();
                LOG.infof("Took account %s, at epoch %d", account.name(), lease.epoch);
            });
        } else if (!runner.account().equals(account) && (standIn || leases.confirm(runner.lease))) {
            runner.use(account);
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
