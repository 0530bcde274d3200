package io.muster.simulation;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Statuses;
import io.muster.core.event.Event;
import io.muster.core.event.PoolFact;
import io.muster.core.event.Report;
import io.muster.core.json.Json;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Machine;
import io.muster.core.reconcile.PoolStatuses;
import io.muster.core.spec.PoolEntries;
import io.muster.core.spec.PoolNames;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LoggedEvent;
import io.muster.engine.log.Topic;
import io.muster.simulation.clouds.Resource;
import io.muster.simulation.memory.MemoryLog;
import io.muster.simulation.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The machines as a reader of {@code muster.events} with no delay sees them. */
public final class LogObserver {
    /** Every event, in the order of their arrival. */
    public final List<Event> events = new ArrayList<>();

    private final World world;
    private final Map<String, Journal> journals = new TreeMap<>();
    private final List<BiConsumer<Event, Journal>> watchers = new ArrayList<>();

    public LogObserver(World world, MemoryLog log) {
        this.world = world;
        log.onAppend(record -> {
            if (record.partition().topic() == Topic.EVENTS) {
                read(record);
            }
        });
    }

    /** The watcher sees every state that a machine passes through. */
    public void onChange(Consumer<Journal> watcher) {
        onEvent((event, after) -> watcher.accept(after));
    }

    /** The watcher sees each of a machine's events that counts. */
    public void onEvent(BiConsumer<Event, Journal> watcher) {
        watchers.add(watcher);
    }

    public Journal journal(String name) {
        return journals.getOrDefault(name, Journal.empty(name));
    }

    public List<Machine> machines() {
        return journals.values().stream()
                .map(Journal::machine)
                .filter(Objects::nonNull)
                .toList();
    }

    public boolean wasProvisioned(Resource instance) {
        return events.stream()
                .anyMatch(event -> event.fact() instanceof Report.ProvisionSucceeded succeeded
                        && succeeded.token().equals(instance.token)
                        && succeeded.instance().id().equals(instance.id));
    }

    public MachineStatus status(String name) {
        return Statuses.of(journal(name), world.now()).orElseThrow();
    }

    public Optional<PoolStatus> poolStatus(String name) {
        return PoolStatuses.of(journal(PoolNames.key(name)), journals.values(), world.now());
    }

    private void read(LogRecord record) {
        LoggedEvent logged = LoggedEvent.of(record);
        if (logged.marker() != null) {
            world.note(() -> "log " + logged.name() + " " + logged.marker());
            journals.put(logged.name(), logged.fold(journal(logged.name())));
            return;
        }
        Event event = requireNonNull(logged.event());
        events.add(event);
        Journal before = journal(event.name());
        Journal after = before.read(event, record.offset());
        journals.put(event.name(), after);
        boolean counts = after.version() == record.offset();
        if (!after.seen().equals(before.seen())) {
            world.note(() -> "log %s #%d %s: %s"
                    .formatted(
                            event.name(),
                            event.sequence(),
                            event.type(),
                            after.pool() != null
                                    ? Json.write(
                                            event.fact() instanceof PoolFact.PoolApplied applied
                                                    ? PoolEntries.of(
                                                            "", applied.count(), applied.spec(), applied.limits())
                                                    : event.fact())
                                    : counts
                                            ? after.machine().phase().id() + ". "
                                                    + HistoryEntry.of(event, record.offset(), after.machine())
                                                            .summary()
                                            : "overtaken"));
        }
        if (counts && after.machine() != null) {
            watchers.forEach(watcher -> watcher.accept(event, after));
        }
    }
}
