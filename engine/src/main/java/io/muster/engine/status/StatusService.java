package io.muster.engine.status;

import io.muster.core.api.Facets;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.event.Event;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.engine.Engine;
import io.muster.engine.QueueWorker;
import io.muster.engine.Service;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxMessage;
import io.muster.engine.retention.KeepHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps the listing and the histories, and publishes each change of a status. */
public final class StatusService implements Service {
    /** The lane of the names that are to be listed and published as they are now. */
    public static final String LANE = "final-states";

    private static final int LINES_AT_ONCE = 20_000;

    private final Engine engine;
    private final StatusTables tables;
    private final QueueWorker finalStates;
    private final PoolPublisher pools;

    public StatusService(Engine engine, StatusTables tables, PoolListing poolListing) {
        pools = new PoolPublisher(engine, poolListing);
        this.engine = engine;
        this.tables = tables;
        finalStates = new QueueWorker(LANE, engine, this::publishCurrent);
        engine.relay().afterLateSends(Topic.STATUS, names -> finalStates.add(names.stream()));
    }

    @Override
    public void start() {
        finalStates.start();
        pools.start();
    }

    @Override
    public void stop() {
        finalStates.stop();
        pools.stop();
    }

    @Override
    public void apply(List<Change> changes) {
        List<OutboxMessage> messages = new ArrayList<>();
        List<HistoryLine> lines = new ArrayList<>();
        Map<String, Change> latest = new HashMap<>();
        List<String> replayed = new ArrayList<>();
        List<String> purged = new ArrayList<>();
        for (Change change : changes) {
            if (change.purges() && change.before().machine() != null) {
                String name = change.after().name();
                purged.add(name);
                latest.remove(name);
                lines.removeIf(line -> line.name().equals(name));
                if (change.replay()) {
                    replayed.add(name);
                } else {
                    messages.add(tombstone(name));
                }
            }
            Machine machine = change.after().machine();
            Event event = change.event();
            if (!change.counts() || machine == null) {
                continue;
            }
            latest.put(machine.name(), change);
            if (event != null) {
                lines.add(HistoryLine.of(change, event, machine));
            }
            // Subscribers have seen a replayed change, and must not watch a machine live its life again.
            if (change.replay()) {
                replayed.add(machine.name());
            } else {
                messages.add(announcement(change));
            }
        }
        if (!purged.isEmpty()) {
            tables.remove(purged);
        }
        tables.addHistory(lines);
        engine.outbox().post(messages);
        finalStates.add(replayed.stream());
        pools.follow(changes);
        tables.list(latest.values().stream()
                .map(change -> new LatestStatus(status(change), change.after()))
                .toList());
    }

    @Override
    public void skipped(LogRecord record, String reason) {
        engine.deadLetters().send(record, reason);
    }

    @Override
    public void trim(KeepHistory keep) {
        Instant horizon = keep.horizon(engine.clock().instant());
        int removed;
        do {
            removed = engine.store().call(() -> tables.removeHistoryBefore(horizon, LINES_AT_ONCE));
        } while (removed == LINES_AT_ONCE);
    }

    private void publishCurrent(List<String> names) {
        Collection<Journal> journals = engine.store().journals().lock(names).values();
        engine.outbox()
                .post(journals.stream()
                        .filter(Journal::isEmpty)
                        .map(purged -> tombstone(purged.name()))
                        .toList());
        List<LatestStatus> updates = journals.stream()
                .flatMap(journal -> LatestStatus.of(journal, engine.clock().instant()).stream())
                .toList();
        engine.outbox()
                .post(updates.stream().map(update -> message(update.status())).toList());
        tables.list(updates);
    }

    private MachineStatus status(Change change) {
        return Statuses.of(
                        change.after(),
                        change.event() == null
                                ? engine.clock().instant()
                                : change.event().at())
                .orElseThrow();
    }

    /** Its former facets let a filtered stream tell that the machine has just left its filter. */
    private OutboxMessage announcement(Change change) {
        MachineStatus status = status(change);
        OutboxMessage message = message(status);
        return Statuses.of(change.before(), engine.clock().instant())
                .map(Facets::of)
                .filter(former -> !former.equals(Facets.of(status)))
                .map(former -> message.withHeader(Facets.FORMER_HEADER, Json.write(former)))
                .orElse(message);
    }

    private OutboxMessage message(MachineStatus status) {
        return new OutboxMessage(
                Topic.STATUS,
                status.name(),
                status,
                "MachineStatus",
                status.name() + "/" + status.version(),
                engine.clock().instant());
    }

    private OutboxMessage tombstone(String name) {
        return new OutboxMessage(
                Topic.STATUS,
                name,
                null,
                "MachineStatus",
                engine.ids().get(),
                engine.clock().instant());
    }
}
