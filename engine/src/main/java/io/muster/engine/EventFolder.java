package io.muster.engine;

import static java.util.Objects.requireNonNull;

import io.muster.core.event.EventCodec;
import io.muster.core.lifecycle.Journal;
import io.muster.core.lifecycle.Marker;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LoggedEvent;
import io.muster.engine.log.Partition;
import io.muster.engine.store.Journals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Folds {@code muster.events} into a service's journals. An event that makes trouble stops its machine, and never its partition. */
final class EventFolder {
    private static final System.Logger LOG = System.getLogger(EventFolder.class.getName());

    private final Engine engine;
    private final Service service;
    private final Consumer<String> needsRefold;

    /** {@code needsRefold} is told the name of each such journal that an event comes for. */
    EventFolder(Engine engine, Service service, Consumer<String> needsRefold) {
        this.engine = engine;
        this.service = service;
        this.needsRefold = needsRefold;
    }

    void read(List<LogRecord> records) {
        Set<Partition> checked = new HashSet<>();
        records.stream()
                .filter(record ->
                        checked.add(record.partition()) && engine.positions().mayHaveMissedAnyBefore(record))
                .forEachOrdered(record -> new SnapshotLoader(engine, service).loadIfBehind(record.partition()));
        foldOrFreeze(records);
    }

    private void foldOrFreeze(List<LogRecord> records) {
        try {
            engine.positions().once(records, this::fold);
        } catch (RuntimeException e) {
            if (engine.isOutage(e)) {
                throw e;
            }
            if (records.size() == 1) {
                freeze(LoggedEvent.of(records.get(0)), e);
            } else {
                // Halving finds the record that is to blame in a few transactions.
                foldOrFreeze(records.subList(0, records.size() / 2));
                foldOrFreeze(records.subList(records.size() / 2, records.size()));
            }
        }
    }

    private void fold(List<LogRecord> records) {
        List<LoggedEvent> events = new ArrayList<>();
        for (LogRecord record : records) {
            LoggedEvent event = LoggedEvent.of(record);
            if (event.marker() instanceof Marker.Installation installation) {
                service.inherit(installation);
            } else if (!(event.decoded() instanceof EventCodec.Garbage garbage)) {
                events.add(event);
            } else if (!engine.positions().isReplay(record)) {
                service.skipped(record, garbage.description());
            }
        }
        Map<String, Journal> locked =
                journals().lock(events.stream().map(LoggedEvent::name).toList());
        Map<String, Journal> changed = new HashMap<>();
        List<Projection.Change> changes = new ArrayList<>();
        for (LoggedEvent event : events) {
            Journal before = requireNonNull(changed.getOrDefault(event.name(), locked.get(event.name())));
            Projection.Change.by(event, before, engine.positions().isReplay(event.record()))
                    .ifPresent(change -> {
                        changed.put(event.name(), change.after());
                        changes.add(change);
                    });
        }
        journals().save(changed.values());
        service.apply(changes);
        locked.values().stream().filter(Journal::needsRefold).map(Journal::name).forEach(needsRefold);
    }

    /** The projection is told, so that status says why the machine waits. If it cannot take even that, it is left out. */
    private void freeze(LoggedEvent event, RuntimeException bug) {
        try {
            freeze(event, bug, service);
        } catch (RuntimeException e) {
            if (engine.isOutage(e)) {
                throw e;
            }
            LOG.log(
                    System.Logger.Level.ERROR,
                    "The service cannot record that machine " + event.name() + " is frozen",
                    e);
            freeze(event, bug, changes -> {});
        }
    }

    private void freeze(LoggedEvent event, RuntimeException bug, Projection projection) {
        engine.positions().once(List.of(event.record()), claimed -> {
            if (!(event.decoded() instanceof EventCodec.Garbage)) {
                Journal before =
                        requireNonNull(journals().lock(List.of(event.name())).get(event.name()));
                Journal after = event.freeze(before, "cannot be applied", bug);
                journals().save(List.of(after));
                projection.apply(List.of(new Projection.Change(before, after, null, false)));
            }
        });
    }

    private Journals journals() {
        return engine.store().journals();
    }
}
