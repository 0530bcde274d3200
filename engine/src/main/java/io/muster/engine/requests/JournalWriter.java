package io.muster.engine.requests;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.muster.core.access.Rights;
import io.muster.core.api.Problem;
import io.muster.core.api.Receipt;
import io.muster.core.event.Cause;
import io.muster.core.event.Event;
import io.muster.core.json.AddedFeatures;
import io.muster.core.lifecycle.Journal;
import io.muster.core.spec.PoolNames;
import io.muster.core.wishes.WishWriter;
import io.muster.engine.Engine;
import io.muster.engine.pools.PoolIndex;
import java.util.List;
import java.util.Map;

/** Locks names, and stores the wishes that a write makes of them. Every write but a pool's own passes here, and needs a transaction. */
record JournalWriter(Engine engine, RequestTables tables, UpgradeGate gate) {
    /** Who writes, and how. A write {@code takesNames} if it can make a machine or pool. */
    record Write(Cause cause, Rights rights, boolean takesNames, boolean dryRun) {}

    List<WishWriter.Entry> write(RequestScope scope, Write write) {
        WishWriter writer = new WishWriter(
                write.cause(),
                installation(),
                engine.ids(),
                engine.clock().instant(),
                gate.waitsFor().isEmpty());
        TeamGuard guard = guard(write.rights());
        Map<String, Journal> locked = engine.store().journals().lock(scope.names());
        List<WishWriter.Entry> entries = scope.names().stream()
                .map(name -> requireNonNull(locked.get(name)))
                .flatMap(journal ->
                        guard
                                .act(
                                        journal,
                                        write.takesNames(),
                                        () -> scope.action().apply(writer, journal))
                                .stream())
                .toList();
        // A new machine's events could otherwise reach the log before the purge, and be dropped with the old one's.
        if (entries.stream()
                .anyMatch(entry -> entry.receipt().changed() && entry.journal().purging())) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "A former machine or pool of that name is just being purged. Nothing was changed; try again.");
        }
        gate.admit(() -> entries.stream()
                .flatMap(entry -> entry.journal().unread().stream())
                .map(Event::fact)
                .flatMap(AddedFeatures::usedIn));
        if (!write.dryRun()) {
            store(locked, entries);
            guard.requireWithinLimits(locked, entries);
        }
        return entries;
    }

    TeamGuard guard(Rights rights) {
        return new TeamGuard(rights, engine.store().journals(), tables);
    }

    private void store(Map<String, Journal> locked, List<WishWriter.Entry> entries) {
        engine.outbox()
                .write(locked, entries.stream().map(WishWriter.Entry::journal).toList());
        // In this transaction, so that a destroy of the fleet knows its machines before the log does.
        tables.setFleets(entries.stream()
                .filter(entry -> !PoolNames.isKey(entry.journal().name()))
                .map(WishWriter.Entry::receipt)
                .filter(receipt -> receipt.action() == Receipt.Action.CREATE)
                .collect(toMap(Receipt::name, Receipt::fleet)));
        new PoolIndex(tables.pools())
                .follow(entries.stream()
                        .map(WishWriter.Entry::journal)
                        .filter(journal -> journal.unread().stream().anyMatch(PoolIndex::concerns))
                        .toList());
    }

    /** Mints the id if the log, with which the service has caught up, holds none. */
    private String installation() {
        return tables.installation().orElseGet(() -> {
            tables.adoptInstallation(engine.ids().get());
            return tables.installation().orElseThrow();
        });
    }
}
