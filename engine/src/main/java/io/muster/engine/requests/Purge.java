package io.muster.engine.requests;

import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Marker;
import io.muster.core.spec.PoolNames;
import io.muster.engine.Engine;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxMessage;
import io.muster.engine.store.Journals;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** Has every service drop the machines and pools that ended before the history that is kept. */
record Purge(Engine engine, RequestTables tables) {
    private static final int PAGE = 1000;

    void allBefore(Instant horizon) {
        inPages(cursor -> tables.overBefore(horizon, cursor, PAGE), "", horizon);
        inPages(
                cursor -> engine.store().journals().namesAfter(cursor, PAGE).stream()
                        .filter(PoolNames::isKey)
                        .toList(),
                PoolNames.key(""),
                horizon);
    }

    private void inPages(Function<String, List<String>> after, String start, Instant horizon) {
        String cursor = start;
        while (true) {
            String from = cursor;
            List<String> page = engine.store().call(() -> after.apply(from));
            if (page.isEmpty()) {
                return;
            }
            engine.store().run(() -> purge(page, horizon));
            cursor = page.get(page.size() - 1);
        }
    }

    private void purge(List<String> names, Instant horizon) {
        Journals journals = engine.store().journals();
        // They are read first, so that living pools are not locked.
        List<String> due = journals.read(names).values().stream()
                .filter(journal -> isDue(journal, horizon))
                .map(Journal::name)
                .toList();
        List<Journal> purging = journals.lock(due).values().stream()
                .filter(journal -> isDue(journal, horizon))
                .map(Journal::asPurging)
                .toList();
        journals.save(purging);
        engine.outbox().post(purging.stream().map(this::marker).toList());
    }

    private boolean isDue(Journal journal, Instant horizon) {
        return !journal.purging()
                && journal.endedAt().filter(horizon::isAfter).isPresent()
                && (journal.pool() == null
                        || tables.pools()
                                .members()
                                .of(journal.pool().name(), false)
                                .isEmpty());
    }

    private OutboxMessage marker(Journal journal) {
        String uid = journal.uid().orElseThrow();
        Marker.Envelope purged =
                new Marker.Purged(uid).envelope(journal.name(), engine.clock().instant());
        return new OutboxMessage(Topic.EVENTS, journal.name(), purged, purged.type(), "purged/" + uid, purged.at());
    }
}
