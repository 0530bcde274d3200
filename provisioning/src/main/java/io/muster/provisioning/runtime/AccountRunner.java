package io.muster.provisioning.runtime;

import io.muster.core.api.AccountStatus;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.engine.Engine;
import io.muster.engine.leases.Lease;
import io.muster.engine.leases.Leases;
import io.muster.engine.runtime.Loop;
import io.muster.engine.runtime.Scheduler;
import io.muster.provisioning.calls.Health;
import io.muster.provisioning.cloud.Account;
import io.muster.provisioning.cloud.Cloud;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Permit;
import io.muster.provisioning.cloud.SpecSecrets;
import io.muster.provisioning.observing.TokenIndex;
import io.muster.provisioning.readiness.Prober;
import io.muster.provisioning.worker.AccountWorker;
import io.muster.provisioning.worker.WorkerContext;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The thread of one leased account, and the threads of its cloud calls. No account shares either with another. */
final class AccountRunner {
    /** Whatever happens wakes the runner, except that a lease which had nearly run out is renewed. */
    private static final Duration LONGEST_REST = Duration.ofMinutes(1);

    private static final Duration WITHOUT_LEASE = Duration.ofMillis(500);

    /** A step of many calls gets this long to end by itself. After that its next call is refused. */
    static final Duration DRAIN = Permit.CALL_TIMEOUT.plusSeconds(2);

    final Lease lease;
    private final AccountJournals journals;
    private final InstantSource clock;
    private final Runnable onNews;
    private final Permit permit = new Permit() {
        @Override
        public void check(Operation operation) {
            if (!mayCall()) {
                throw CloudException.of(
                        Finding.INTERRUPTED,
                        operation,
                        "The provisioner's lease on the account was running out, so it did not make the call.");
            }
        }

        @Override
        public void checkDelayedWrite(Operation operation) {
            if (paused && (operation == Operation.CREATE || operation == Operation.DESTROY)) {
                throw CloudException.paused(lease.account(), operation);
            }
            if (isDraining()) {
                throw CloudException.of(
                        Finding.INTERRUPTED,
                        operation,
                        "The provisioner gave the account up while the call waited for a rate limit, so it was not sent.");
            }
        }
    };
    private final Scheduler.Pool calls;
    private final Queue<Runnable> results = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean hasDueSteps = new AtomicBoolean(true);

    private final TokenIndex index;
    private final Loop loop;
    private final AccountWorker worker;
    private final List<Cloud> retired = new ArrayList<>();

    private volatile Account account;
    private volatile boolean paused;
    private volatile AccountStatus status;
    private volatile @Nullable Instant drainingSince;
    private volatile boolean lost;
    private volatile boolean drained;
    private Account connected;
    private volatile Cloud cloud;
    private boolean loaded;
    private Instant writeBy = Instant.MAX;

    /** What all runners share. */
    record Common(Engine engine, ProvisionerTables tables, Leases leases, SpecSecrets secrets, Prober prober) {}

    /** {@code onNews} is told when the {@link #status} has changed, and when it {@link #isDrained is drained}. */
    AccountRunner(Lease lease, Account account, boolean paused, Common common, Runnable onNews) {
        this.lease = lease;
        this.account = account;
        this.paused = paused;
        this.onNews = onNews;
        Engine engine = common.engine();
        journals = new AccountJournals(engine, common.tables(), common.leases(), lease);
        clock = engine.clock();
        connected = account;
        cloud = account.connector().connect(permit);
        // The worker's slots bound how many threads this makes.
        calls = engine.scheduler().pool("calls-" + lease.account());
        loop = engine.scheduler().loop("account-" + lease.account(), this::turn);
        index = tokens -> engine.store().call(() -> common.tables().lookUp(tokens));
        worker = new AccountWorker(
                new WorkerContext(
                        clock,
                        engine.ids(),
                        call -> calls.submit(call, this::deliver),
                        common.secrets(),
                        index,
                        (target, result) ->
                                common.prober().probe(target, problem -> deliver(() -> result.accept(problem)))),
                account,
                cloud);
        status = describe(paused);
    }

    void start() {
        loop.start();
    }

    Account account() {
        return account;
    }

    /** For reads beside the worker's own, under the same session, pacing and lease. */
    Cloud cloud() {
        return cloud;
    }

    TokenIndex index() {
        return index;
    }

    void use(Account changed) {
        account = changed;
        loop.wake();
    }

    void pause(boolean wanted) {
        if (paused != wanted) {
            paused = wanted;
            loop.wake();
        }
    }

    /** It says "paused" only once the worker has stopped starting calls. */
    AccountStatus status(@Nullable String fileProblem) {
        AccountStatus known = status;
        return new AccountStatus(
                known.name(),
                known.cloud(),
                known.state(),
                known.since(),
                known.paused(),
                known.error(),
                fileProblem,
                known.strays());
    }

    void wake() {
        hasDueSteps.set(true);
        loop.wake();
    }

    boolean isLost() {
        return lost;
    }

    void beginDraining() {
        if (drainingSince == null) {
            drainingSince = clock.instant();
            loop.wake();
        }
    }

    /** Draining cannot be called off. */
    boolean isDraining() {
        return drainingSince != null;
    }

    /** Whether every call has ended and its outcome is stored, or the account is another replica's by now. */
    boolean isDrained() {
        return drained;
    }

    /** Whether the lease will outlast a call that begins now. */
    boolean mayCall() {
        return lease.outlasts(Permit.CALL_TIMEOUT);
    }

    void close() {
        lease.end();
        loop.stop();
        calls.close();
        retired.forEach(Cloud::close);
        cloud.close();
    }

    private void deliver(Runnable result) {
        results.add(result);
        loop.wake();
    }

    private Duration turn() {
        try {
            return lost ? LONGEST_REST : work();
        } catch (Leases.LostException e) {
            lease.end();
            lost = true;
            drained = true;
            onNews.run();
            return LONGEST_REST;
        }
    }

    private Duration work() {
        for (Runnable result = results.poll(); result != null; result = results.poll()) {
            result.run();
        }
        writeReports();
        read();
        reconnectIfChanged();
        boolean pausing = paused;
        worker.pause(pausing);
        AccountStatus former = status;
        status = describe(pausing);
        if (!status.equals(former)) {
            onNews.run();
        }
        Instant since = drainingSince;
        boolean draining = since != null;
        if (since != null) {
            worker.stop();
            if (clock.instant().isAfter(since.plus(DRAIN))) {
                lease.end();
            }
        }
        // Without a lease every call would only fail, and each failure would be logged.
        Instant next = mayCall() || draining ? worker.tick() : clock.instant().plus(WITHOUT_LEASE);
        writeReports();
        if (worker.isQuiet()) {
            retired.forEach(Cloud::close);
            retired.clear();
            if (draining && !drained) {
                drained = true;
                onNews.run();
            }
        }
        Instant now = clock.instant();
        return Duration.between(
                now, Collections.min(List.of(next, writeBy, now.plus(draining ? WITHOUT_LEASE : LONGEST_REST))));
    }

    private AccountStatus describe(boolean pausing) {
        Health health = worker.health();
        return new AccountStatus(
                connected.name(),
                connected.cloud(),
                health.state(),
                health.since(),
                pausing,
                health.error(),
                null,
                worker.strays());
    }

    private void read() {
        if (!loaded) {
            journals.load(worker);
            loaded = true;
        }
        if (hasDueSteps.getAndSet(false)) {
            boolean more = true;
            try {
                more = journals.showDue(worker);
            } finally {
                if (more) {
                    wake();
                }
            }
        }
    }

    private void writeReports() {
        if (!worker.hasPendingReports()) {
            return;
        }
        Instant now = clock.instant();
        writeBy = Collections.min(List.of(writeBy, now.plus(worker.linger())));
        if (!writeBy.isAfter(now)) {
            worker.reportsWritten(journals.write(worker.pendingReports()));
            writeBy = Instant.MAX;
        }
    }

    private void reconnectIfChanged() {
        Account wanted = account;
        if (!wanted.equals(connected)) {
            // Calls in flight keep the old connection, since cutting one off would leave its outcome unknown.
            retired.add(cloud);
            connected = wanted;
            cloud = wanted.connector().connect(permit);
            worker.reconnect(wanted, cloud);
        }
    }
}
