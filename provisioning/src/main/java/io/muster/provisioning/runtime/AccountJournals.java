package io.muster.provisioning.runtime;

import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Batches;
import io.muster.engine.Engine;
import io.muster.engine.leases.Lease;
import io.muster.engine.leases.Leases;
import io.muster.engine.store.DueSteps;
import io.muster.provisioning.machines.PendingReports;
import io.muster.provisioning.worker.AccountWorker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One worker's way to the journals. Every use is fenced by its lease, so a replica that wakes from a pause changes nothing.
 * A commit that seems to fail may have happened, so it remembers what it was doing.
 */
final class AccountJournals {
    private final Engine engine;
    private final ProvisionerTables tables;
    private final Leases leases;
    private final Lease lease;
    private final Set<String> taken = new HashSet<>();
    private @Nullable Write inDoubt;
    private int alreadyWritten;

    /** A write of the first so many pending reports. The journals cannot show whether it happened, since another account's worker may add to them. */
    private record Write(int count, String id) {}

    AccountJournals(Engine engine, ProvisionerTables tables, Leases leases, Lease lease) {
        this.engine = engine;
        this.tables = tables;
        this.leases = leases;
        this.lease = lease;
    }

    /** Shows the worker all of the account's live machines, a page at a time. */
    void load(AccountWorker worker) {
        leases.fenced(lease, () -> tables.installationIn(lease.account())).ifPresent(worker::sweepFor);
        List<String> names = leases.fenced(lease, () -> {
            if (tables.isRestored()) {
                worker.noteRestored();
            }
            return tables.liveMachines(lease.account());
        });
        for (List<String> page : Batches.of(names, DueSteps.BATCH)) {
            leases.fenced(lease, () -> engine.store().journals().read(page))
                    .values()
                    .forEach(worker::update);
        }
    }

    /** Shows the worker machines that have changed, and says whether there may be more. */
    boolean showDue(AccountWorker worker) {
        List<String> fresh = new ArrayList<>();
        Map<String, Journal> due = leases.fenced(lease, () -> {
            fresh.addAll(engine.store().dueSteps().take(lease.account()));
            taken.addAll(fresh);
            return engine.store().journals().read(taken);
        });
        due.values().forEach(worker::update);
        taken.clear();
        return fresh.size() == DueSteps.BATCH;
    }

    /** After a failure, call it with the same reports first. Each is written once. */
    Collection<Journal> write(List<PendingReports> pending) {
        Collection<Journal> written = leases.fenced(lease, () -> append(pending));
        inDoubt = null;
        alreadyWritten = 0;
        return written;
    }

    private Collection<Journal> append(List<PendingReports> pending) {
        Map<String, Journal> locked = engine.store()
                .journals()
                .lock(pending.stream().map(PendingReports::name).toList());
        if (inDoubt != null && tables.lastWrite(lease.account()).equals(Optional.of(inDoubt.id()))) {
            alreadyWritten = inDoubt.count();
        }
        Map<String, Journal> written = new LinkedHashMap<>(locked);
        Instant now = engine.clock().instant();
        for (PendingReports each : pending.subList(alreadyWritten, pending.size())) {
            each.reports()
                    .forEach(report -> written.computeIfPresent(
                            each.name(), (name, journal) -> journal.write(each.uid(), report, now)));
        }
        engine.outbox().write(locked, written.values());
        Write write = new Write(pending.size(), engine.ids().get());
        tables.setLastWrite(lease.account(), write.id());
        inDoubt = write;
        return written.values();
    }
}
