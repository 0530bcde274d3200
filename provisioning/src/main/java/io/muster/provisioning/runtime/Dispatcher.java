package io.muster.provisioning.runtime;

import io.muster.core.spec.CloudKind;
import io.muster.engine.Engine;
import io.muster.engine.leases.Lease;
import io.muster.engine.leases.LeaseShares;
import io.muster.engine.leases.Leases;
import io.muster.engine.log.Topic;
import io.muster.engine.runtime.Loop;
import io.muster.engine.runtime.Signal;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.SpecSecrets;
import io.muster.provisioning.plan.Surveyor;
import io.muster.provisioning.readiness.Prober;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Takes this replica's share of the accounts, and keeps a runner going for each. */
public final class Dispatcher {
    private static final System.Logger LOG = System.getLogger(Dispatcher.class.getName());
    private static final Duration LEASE = Permit.CALL_TIMEOUT.plusSeconds(10);
    /** Well within the ten seconds by which a lease outlasts a call. Whatever changes on this replica brings a round at once. */
    private static final Duration ROUND = Duration.ofSeconds(3);

    private static final Duration WHILE_UNSETTLED = Duration.ofSeconds(1);
    private static final Duration CATCHING_UP = Duration.ofMillis(100);

    private final Engine engine;
    private final ProvisionerTables tables;
    private final Settings settings;
    private final Leases leases;
    private final AccountAnnouncer announcer;
    private final Map<String, AccountRunner> runners = new ConcurrentSkipListMap<>();
    private final Loop loop;
    private final Signal news;
    private volatile boolean ready;
    private volatile boolean stopping;

    /**
     * What one provisioner is started with.
     *
     * @param replica a name that no other running process has
     * @param served the clouds whose accounts this replica takes, or stands in for
     */
    public record Settings(
            String replica, Set<CloudKind> served, AccountSource source, SpecSecrets secrets, Prober prober) {}

    /** What a round reads from the database. */
    private record Needs(List<AccountInfo> live, Set<String> paused, List<String> due) {}

    Dispatcher(Engine engine, ProvisionerTables tables, Settings settings) {
        this.engine = engine;
        this.tables = tables;
        this.settings = settings;
        leases = new Leases(engine.store(), engine.scheduler(), settings.replica(), LEASE);
        announcer = new AccountAnnouncer(engine, tables);
        loop = engine.scheduler().loop("dispatcher", this::round);
        news = engine.scheduler().signal();
    }

    void start() {
        loop.start();
    }

    /** Starts no more calls, and says whether all that were in flight have ended and are recorded. */
    public boolean drain() {
        synchronized (this) {
            stopping = true;
        }
        runners.values().forEach(AccountRunner::beginDraining);
        return runners.values().stream().allMatch(AccountRunner::isDrained);
    }

    /** Drains first, so that a clean stop leaves no outcome unknown. */
    void stop() {
        boolean unused = news.await(AccountRunner.DRAIN, this::drain);
        loop.stop();
        List<Lease> free = runners.values().stream()
                .filter(AccountRunner::isDrained)
                .map(runner -> runner.lease)
                .toList();
        runners.values().forEach(AccountRunner::close);
        try {
            leases.withdraw();
            leases.release(free);
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, "The leases could not be given up, and will run out: " + e);
        }
    }

    /** For a plan's reads. Empty unless this replica may call the account's cloud now. */
    public Optional<Surveyor.Connection> connection(String account) {
        return running(account)
                .map(runner -> new Surveyor.Connection(
                        runner.cloud(),
                        runner.status(null).error(),
                        runner.account().observeInterval(),
                        runner.index(),
                        settings.secrets().vault()));
    }

    /** The account has due steps. */
    public void wake(String account) {
        AccountRunner runner = runners.get(account);
        if (runner != null) {
            runner.wake();
        }
    }

    /** The accounts, or which of them are paused, have changed. */
    public void roundSoon() {
        loop.wake();
    }

    /** Whether it has announced its accounts. */
    public boolean isReady() {
        return ready;
    }

    private Duration round() {
        renew();
        if (stopping) {
            return ROUND;
        }
        Map<String, Account> listed = settings.source().accounts();
        Map<String, Account> accounts = new TreeMap<>(listed);
        announcer.keepOnly(accounts.keySet(), settings.served());
        if (!engine.progress().hasCaughtUp(Topic.EVENTS) || !engine.progress().hasCaughtUp(Topic.PAUSES)) {
            return CATCHING_UP;
        }
        Needs needs = engine.store()
                .call(() -> new Needs(
                        tables.accountsInUse(),
                        tables.pausedAccounts(),
                        engine.store().dueSteps().busy(List.copyOf(runners.keySet()))));
        needs.due().forEach(this::wake);
        needs.live().stream()
                .filter(needed -> settings.served().contains(needed.cloud()))
                .forEach(needed -> accounts.computeIfAbsent(needed.name(), name -> MissingAccount.of(needed)));
        runners.forEach(
                (name, runner) -> accounts.computeIfAbsent(name, any -> MissingAccount.of(info(runner.account()))));

        // A database that was emptied under this replica has free leases, and machines as they were long ago.
        engine.progress().requireUnbroken();
        LeaseShares shares = leases.offer(listed.keySet());
        accounts.values().forEach(account -> run(account, needs.paused().contains(account.name()), shares));
        announcer.announce(runners.values().stream()
                .filter(runner -> listed.containsKey(runner.lease.account()))
                .map(runner -> runner.status(settings.source().problem().orElse(null)))
                .toList());
        ready = true;
        boolean settled = listed.keySet().stream().allMatch(name -> shares.isOurs(name) == runners.containsKey(name));
        return settled ? ROUND : WHILE_UNSETTLED;
    }

    private void renew() {
        List<Lease> held = leases.renew(
                runners.values().stream().map(runner -> runner.lease).toList());
        for (AccountRunner runner : List.copyOf(runners.values())) {
            if (runner.isLost() || !held.contains(runner.lease)) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "Account " + runner.lease.account() + " has gone to another replica");
                runners.remove(runner.lease.account());
                runner.close();
            }
        }
    }

    private void run(Account account, boolean paused, LeaseShares shares) {
        AccountRunner runner = runners.get(account.name());
        boolean standIn = account.connector() instanceof MissingAccount;
        if (runner == null) {
            // A former life's lease is taken even to be handed over, which is quicker than letting it run out.
            if (shares.isOurs(account.name()) || shares.isInOurName(account.name())) {
                leases.acquire(account.name(), account.cloud().storedName(), standIn)
                        .ifPresent(lease -> begin(lease, account, paused));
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
                AccountRunner runner = new AccountRunner(
                        lease,
                        account,
                        paused,
                        new AccountRunner.Common(engine, tables, leases, settings.secrets(), settings.prober()),
                        () -> {
                            loop.wake();
                            news.raise();
                        });
                runners.put(account.name(), runner);
                runner.start();
                LOG.log(System.Logger.Level.INFO, "Took account " + account.name() + ", at epoch " + lease.epoch());
                return;
            }
        }
        leases.release(List.of(lease));
    }

    /** Like a clean stop for one account. It takes as many rounds as the calls in flight need. */
    private void handOver(AccountRunner runner) {
        runner.beginDraining();
        if (runner.isDrained()) {
            runners.remove(runner.lease.account());
            runner.close();
            leases.release(List.of(runner.lease));
            LOG.log(System.Logger.Level.INFO, "Handed account " + runner.lease.account() + " over to another replica");
        }
    }

    private static AccountInfo info(Account account) {
        return new AccountInfo(account.name(), account.cloud());
    }

    /** Whether this replica holds the account's lease. */
    boolean runs(String account) {
        return running(account).isPresent();
    }

    private Optional<AccountRunner> running(String account) {
        return Optional.ofNullable(runners.get(account)).filter(AccountRunner::mayCall);
    }
}
