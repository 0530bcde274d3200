package io.muster.engine.status;

import io.muster.core.api.Facets;
import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.event.Event;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Machine;
import io.muster.engine.Engine;
import io.muster.engine.QueueWorker;
import io.muster.engine.Service;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Keeps the listing and the histories, and publishes each change of a status. */
public final class StatusService implements Service {
    private final Engine engine;
    private final Consumer<List<HistoryLine>> histories;
    private final Consumer<List<LatestStatus>> listing;
    private final QueueWorker finalStates;
    private final PoolPublisher pools;

    /** {@code histories} and {@code listing} store what they are given, in the caller's transaction. */
    public StatusService(
            Engine engine,
            Consumer<List<HistoryLine>> histories,
            Consumer<List<LatestStatus>> listing,
            PoolListing poolListing) {
        pools = new PoolPublisher(engine, poolListing);
        this.engine = engine;
        this.histories = histories;
        this.listing = listing;
        finalStates = new QueueWorker("final-states", engine, this::publishCurrent);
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
        for (Change change : changes) {
            Machine machine = change.after().machine();
            Event event = change.event();
            if (!change.counts() || machine == null) {
                continue;
            }
            latest.put(machine.name(), change);
            if (event != null) {
                lines.add(new HistoryLine(
                        machine.name(), HistoryEntry.of(event, change.after().version(), machine)));
            }
            // Subscribers have seen a replayed change, and must not watch a machine live its life again.
            if (change.replay()) {
                replayed.add(machine.name());
            } else {
                messages.add(announcement(change));
            }
        }
        histories.accept(lines);
        engine.outbox().post(messages);
        finalStates.add(replayed.stream());
        pools.follow(changes);
        // Last, since it locks counts that other replicas need too.
        listing.accept(latest.values().stream()
                .map(change -> new LatestStatus(status(change), change.after()))
                .toList());
    }

    @Override
    public void skipped(LogRecord record, String reason) {
        engine.deadLetters().send(record, reason);
    }

    private void publishCurrent(List<String> names) {
        List<LatestStatus> updates = engine.store().journals().lock(names).values().stream()
                .flatMap(journal -> LatestStatus.of(journal, engine.clock().instant()).stream())
                .toList();
        engine.outbox()
                .post(updates.stream().map(update -> message(update.status())).toList());
        listing.accept(updates);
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
}
