package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.Cause;
import io.muster.core.event.Event;
import io.muster.core.event.PoolFact;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.Vault;
import io.muster.engine.Engine;
import io.muster.engine.Projection;
import io.muster.engine.Service;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.pools.PoolWorker;
import io.muster.engine.runtime.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Takes requests, and keeps this service's own tables derivable from the log. */
public final class RequestService implements Service {
    /** Twice as long as {@code muster.requests} keeps a record. */
    private static final Duration REQUEST_IDS_KEPT = Duration.ofDays(14);

    private final Engine engine;
    private final RequestTables tables;
    private final Projection telemetry;
    private final Accounts accounts;
    private final Intake intake;
    private final Redrive redrive;
    private final Expiry expiry;
    private final PoolWorker pools;
    private final Loop requestExpiry;

    /** {@code telemetry} is shown every change too. */
    public RequestService(Engine engine, RequestTables tables, Vault vault, Projection telemetry) {
        this.engine = engine;
        this.tables = tables;
        this.telemetry = telemetry;
        accounts = new Accounts(engine, tables);
        intake = new Intake(engine, tables, accounts, vault);
        redrive = new Redrive(engine, intake);
        expiry = new Expiry(engine, tables, intake);
        pools = new PoolWorker(engine, tables.pools(), tables::setFleets);
        requestExpiry = engine.scheduler().loop("request-expiry", () -> {
            engine.store().run(() -> tables.forgetRequestsOlderThan(REQUEST_IDS_KEPT));
            return Duration.ofHours(1);
        });
    }

    public Accounts accounts() {
        return accounts;
    }

    public Intake intake() {
        return intake;
    }

    public Redrive redrive() {
        return redrive;
    }

    public Retries retries() {
        return new Retries(engine.store(), tables, intake);
    }

    @Override
    public Map<Topic, Consumer<List<LogRecord>>> readers() {
        return Map.of(Topic.REQUESTS, new RequestsReader(engine, intake)::read, Topic.ACCOUNTS, accounts::read);
    }

    @Override
    public void start() {
        expiry.start();
        pools.start();
        requestExpiry.start();
    }

    @Override
    public void stop() {
        expiry.stop();
        pools.stop();
        requestExpiry.stop();
    }

    @Override
    public void apply(List<Change> changes) {
        Map<String, Boolean> troubled = new TreeMap<>();
        Map<String, String> fleets = new TreeMap<>();
        Map<String, Instant> requestIds = new TreeMap<>();
        for (Change change : changes) {
            if (isTroubled(change.before()) != isTroubled(change.after())) {
                troubled.put(change.after().name(), isTroubled(change.after()));
            }
            Event event = change.event();
            Cause cause = event == null || !change.counts() ? null : event.cause();
            if (event == null || cause == null) {
                continue;
            }
            if (cause.requestId() != null) {
                requestIds.put(cause.requestId(), event.at());
            }
            if (event.fact() instanceof PoolFact.PoolApplied applied) {
                tables.adoptInstallation(applied.installation());
            }
            if (event.fact() instanceof Wish.ProvisionRequested request && request.revision() == 1) {
                if (fleets.isEmpty()) {
                    tables.adoptInstallation(request.installation());
                }
                // A later request, which the log does not have yet, may have given the name to another fleet.
                fleets.put(
                        event.name(),
                        requireNonNull(change.after().expected().machine())
                                .latestOrder()
                                .fleet());
            }
        }
        tables.setTroubled(troubled);
        expiry.follow(changes);
        pools.follow(changes);
        telemetry.apply(changes);
        tables.setFleets(fleets);
        tables.requestsFoundInLog(requestIds);
    }

    private static boolean isTroubled(Journal journal) {
        return journal.machine() != null && journal.machine().trouble() != null;
    }
}
