package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;

import io.muster.core.access.AccessFile;
import io.muster.core.access.Rights;
import io.muster.core.event.Cause;
import io.muster.core.event.Event;
import io.muster.core.event.PoolFact;
import io.muster.core.event.Wish;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.lifecycle.Marker;
import io.muster.core.spec.Vault;
import io.muster.engine.Engine;
import io.muster.engine.Projection;
import io.muster.engine.Service;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.pools.PoolWorker;
import io.muster.engine.retention.KeepHistory;
import io.muster.engine.retention.LogTrimmer;
import io.muster.engine.runtime.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes requests, and keeps this service's own tables derivable from the log. */
public final class RequestService implements Service {
    /** Twice as long as {@code muster.requests} keeps a record. */
    private static final Duration REQUEST_IDS_KEPT = Duration.ofDays(14);

    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(5);

    private final Engine engine;
    private final RequestTables tables;
    private final Projection telemetry;
    private final Settings settings;
    private final Accounts accounts;
    private final Intake intake;
    private final Redrive redrive;
    private final Expiry expiry;
    private final PoolWorker pools;
    private final Loop requestExpiry;

    /** {@code access} gives the teams of the moment. */
    public record Settings(Vault vault, Supplier<AccessFile> access, UpgradeGate gate) {}

    /** {@code telemetry} is shown every change too. */
    public RequestService(Engine engine, RequestTables tables, Settings settings, Projection telemetry) {
        this.settings = settings;
        this.engine = engine;
        this.tables = tables;
        this.telemetry = telemetry;
        accounts = new Accounts(engine, tables);
        intake = new Intake(engine, tables, accounts, settings.vault(), settings.gate());
        redrive = new Redrive(engine, intake, settings.access());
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

    public Retries retries(String actor, Rights rights) {
        return new Retries(engine.store(), tables, intake, actor, rights);
    }

    @Override
    public Map<Topic, Consumer<List<LogRecord>>> readers() {
        return Map.of(
                Topic.REQUESTS,
                new RequestsReader(engine, intake, settings.access())::read,
                Topic.ACCOUNTS,
                accounts::read);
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
            Machine expected =
                    change.event() == null ? change.after().expected().machine() : null;
            if (expected != null) {
                // A snapshot stands for the request that made the machine.
                fleets.put(expected.name(), expected.latestOrder().fleet());
            }
            Event event = change.event();
            Cause cause = event == null || !change.counts() ? null : event.cause();
            if (event == null || cause == null) {
                continue;
            }
            if (cause.idempotencyKey() != null) {
                requestIds.put(cause.idempotencyKey(), event.at());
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
        followEnds(changes);
        tables.requestsFoundInLog(requestIds);
    }

    @Override
    public void inherit(Marker.Installation installation) {
        tables.adoptInstallation(installation.id());
    }

    @Override
    public void trim(KeepHistory keep) {
        // Release 0.1.0 would stop at a purge, and could not be rebuilt from snapshots.
        if (settings.gate().waitsFor().isEmpty()) {
            Instant now = engine.clock().instant();
            new Purge(engine, tables).allBefore(keep.horizon(now));
            boolean unused = engine.relay().flush(PUBLISH_WAIT);
            new LogTrimmer(engine.log(), engine.snapshots(), engine.ids(), keep).round(now);
        }
    }

    /** By each name's last change, and with what this service has written since. */
    private void followEnds(List<Change> changes) {
        Map<String, Change> last = new TreeMap<>();
        changes.forEach(change -> last.put(change.after().name(), change));
        Map<String, Instant> over = new TreeMap<>();
        List<String> purged = new ArrayList<>();
        last.forEach((name, change) -> {
            // Most changes are of living machines, and must cost nothing here.
            boolean lives = change.after().machine() != null
                    && !change.after().machine().phase().isOver();
            Machine machine = lives ? null : change.after().expected().machine();
            if (machine == null && change.purges()) {
                purged.add(name);
            } else if (machine != null && machine.phase().isOver()) {
                over.put(
                        name,
                        change.event() == null
                                ? machine.since()
                                : change.event().at());
            }
        });
        if (!over.isEmpty()) {
            tables.setOver(over);
        }
        if (!purged.isEmpty()) {
            tables.removeMachines(purged);
        }
    }

    private static boolean isTroubled(Journal journal) {
        return journal.machine() != null && journal.machine().trouble() != null;
    }
}
