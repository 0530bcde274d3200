package io.muster.provisioner.runtime;

import io.muster.core.lifecycle.Journal;
import io.muster.messaging.kafka.Outbox;
import io.muster.messaging.store.DueSteps;
import io.muster.messaging.store.Journals;
import io.muster.provisioner.steps.AccountWorker;
import io.muster.provisioner.steps.Filing;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A worker's way to the journals. Every use is fenced by its lease, so a replica that wakes from a pause changes nothing. */
@Singleton
class Logbook {
    private final Leases leases;
    private final Journals journals;
    private final DueSteps steps;
    private final Outbox outbox;
    private final LiveMachines live;
    private final AttemptIndex attempts;
    private final InstantSource clock;

    record Due(Collection<Journal> journals, boolean more) {}

    Logbook(
            Leases leases,
            Journals journals,
            DueSteps steps,
            Outbox outbox,
            LiveMachines live,
            AttemptIndex attempts,
            InstantSource clock) {
        this.leases = leases;
        this.journals = journals;
        this.steps = steps;
        this.outbox = outbox;
        this.live = live;
        this.attempts = attempts;
        this.clock = clock;
    }

    /** Shows the worker all of the account's live machines, a page at a time. */
    void load(Lease lease, AccountWorker worker) {
        leases.fenced(lease, () -> attempts.installationIn(lease.account)).ifPresent(worker::sweepFor);
        List<String> names = leases.fenced(lease, () -> live.of(lease.account));
        for (int from = 0; from < names.size(); from += DueSteps.BATCH) {
            List<String> page = names.subList(from, Math.min(names.size(), from + DueSteps.BATCH));
            leases.fenced(lease, () -> journals.read(page)).values().forEach(worker::update);
        }
    }

    Due takeDue(Lease lease) {
        return leases.fenced(lease, () -> {
            List<String> names = steps.take(lease.account);
            return new Due(journals.read(names).values(), names.size() == DueSteps.BATCH);
        });
    }

    Collection<Journal> file(Lease lease, List<Filing> filings) {
        return leases.fenced(lease, () -> {
            Map<String, Journal> locked =
                    journals.lock(filings.stream().map(Filing::name).toList());
            Map<String, Journal> written = new LinkedHashMap<>(locked);
            Instant now = clock.instant();
            for (Filing filing : filings) {
                filing.reports()
                        .forEach(report -> written.computeIfPresent(
                                filing.name(), (name, journal) -> journal.write(filing.uid(), report, now)));
            }
            outbox.write(locked, written.values());
            return written.values();
        });
    }
}
