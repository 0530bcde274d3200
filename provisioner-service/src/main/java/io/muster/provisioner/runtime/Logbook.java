package io.muster.provisioner.runtime;

import io.muster.core.event.Writer;
import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Batches;
import io.muster.messaging.kafka.Outbox;
import io.muster.messaging.store.DueSteps;
import io.muster.messaging.store.Journals;
import io.muster.provisioner.steps.AccountWorker;
import io.muster.provisioner.steps.Filing;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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

    /** A write of the first so many filings, after which the names' events would reach these sequence numbers. */
    private record Write(int filings, Map<String, Long> sequences) {}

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

    Access open(Lease lease) {
        return new Access(lease);
    }

    /** For one thread. A commit that seems to fail may have happened, so it remembers what it was doing. */
    final class Access {
        private final Lease lease;
        private final Set<String> taken = new HashSet<>();
        private @Nullable Write inDoubt;
        private int durableFilings;

        private Access(Lease lease) {
            this.lease = lease;
        }

        /** Shows the worker all of the account's live machines, a page at a time. */
        void load(AccountWorker worker) {
            leases.fenced(lease, () -> attempts.installationIn(lease.account)).ifPresent(worker::sweepFor);
            List<String> names = leases.fenced(lease, () -> live.of(lease.account));
            for (List<String> page : Batches.of(names, DueSteps.BATCH)) {
                leases.fenced(lease, () -> journals.read(page)).values().forEach(worker::update);
            }
        }

        /** Shows the worker machines that have changed, and says whether there may be more. */
        boolean showDue(AccountWorker worker) {
            List<String> fresh = new ArrayList<>();
            leases.fenced(lease, () -> {
                        fresh.addAll(steps.take(lease.account));
                        taken.addAll(fresh);
                        return journals.read(taken).values();
                    })
                    .forEach(worker::update);
            taken.clear();
            return fresh.size() == DueSteps.BATCH;
        }

        /** After a failure, call it with the same filings first. Each is written once. */
        Collection<Journal> file(List<Filing> filings) {
            Collection<Journal> written = leases.fenced(lease, () -> write(filings));
            inDoubt = null;
            durableFilings = 0;
            return written;
        }

        private Collection<Journal> write(List<Filing> filings) {
            Map<String, Journal> locked =
                    journals.lock(filings.stream().map(Filing::name).toList());
            if (inDoubt != null
                    && sequences(locked)
                            .entrySet()
                            .containsAll(inDoubt.sequences().entrySet())) {
                durableFilings = inDoubt.filings();
            }
            Map<String, Journal> written = new LinkedHashMap<>(locked);
            Instant now = clock.instant();
            for (Filing filing : filings.subList(durableFilings, filings.size())) {
                filing.reports()
                        .forEach(report -> written.computeIfPresent(
                                filing.name(), (name, journal) -> journal.write(filing.uid(), report, now)));
            }
            outbox.write(locked, written.values());
            inDoubt = new Write(filings.size(), sequences(written));
            return written.values();
        }
    }

    /** The number of this service's last event for each name, whether or not it has been read back. */
    private static Map<String, Long> sequences(Map<String, Journal> journals) {
        return journals.values().stream()
                .collect(Collectors.toMap(
                        Journal::name,
                        journal -> journal.seen().getOrDefault(Writer.PROVISIONER_SERVICE, 0L)
                                + journal.unread().size()));
    }
}
