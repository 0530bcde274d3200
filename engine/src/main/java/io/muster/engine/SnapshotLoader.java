package io.muster.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Batches;
import io.muster.engine.log.Log;
import io.muster.engine.log.LoggedEvent;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.Beginning;
import io.muster.engine.store.Offsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Brings a partition's journals up to where a trimmed log begins: those of an empty database, or of a service that was away for too long. */
record SnapshotLoader(Engine engine, Service service) {
    private static final int NAMES_AT_ONCE = 1000;

    void loadIfBehind(Partition partition) {
        if (!isBehind(
                partition, engine.store().call(() -> engine.store().offsets().at(partition)))) {
            return;
        }
        // Events that no snapshot stands for end the process here, unless the operator has accepted their loss.
        Map<Integer, Long> unused = engine.progress().requireMatchingLog(Topic.EVENTS);
        engine.snapshots()
                .beginning()
                .ifPresent(beginning -> engine.store().run(() -> {
                    long stored = engine.store().offsets().lock(partition);
                    if (isBehind(partition, stored) && stored < beginning.offset(partition.number())) {
                        load(beginning, partition);
                        List<Offsets.Move> unusedFailures = engine.store()
                                .offsets()
                                .advance(List.of(
                                        new Offsets.Move(partition, stored, beginning.offset(partition.number()))));
                    }
                }));
    }

    private boolean isBehind(Partition partition, long stored) {
        return stored < engine.log().startOffsets(Topic.EVENTS).getOrDefault(partition.number(), 0L);
    }

    private void load(Beginning beginning, Partition partition) {
        Optional.ofNullable(beginning.installation()).ifPresent(service::inherit);
        Set<String> withoutSnapshot = storedNames(partition);
        Map<String, Journal> batch = new HashMap<>();
        engine.snapshots().read(beginning, partition.number(), record -> {
            withoutSnapshot.remove(record.keyText());
            batch.put(record.keyText(), LoggedEvent.of(record).fold(Journal.empty(record.keyText())));
            if (batch.size() == NAMES_AT_ONCE) {
                replace(batch);
                batch.clear();
            }
        });
        replace(batch);
        for (List<String> purged : Batches.of(List.copyOf(withoutSnapshot), NAMES_AT_ONCE)) {
            replace(purged.stream().collect(toMap(name -> name, Journal::empty)));
        }
    }

    private void replace(Map<String, Journal> snapshots) {
        List<Projection.Change> changes = new ArrayList<>();
        engine.store().journals().lock(snapshots.keySet()).forEach((name, before) -> {
            Journal snapshot = requireNonNull(snapshots.get(name));
            Journal after =
                    snapshot.isEmpty() && before.uid().isPresent() ? snapshot : snapshot.followedBy(before.unread());
            if (!after.equals(before)) {
                changes.add(new Projection.Change(before, after, null, true));
            }
        });
        engine.store()
                .journals()
                .save(changes.stream().map(Projection.Change::after).toList());
        service.apply(changes);
    }

    private Set<String> storedNames(Partition partition) {
        Log.Partitions partitions = engine.log().partitions(Topic.EVENTS.id());
        Set<String> names = new TreeSet<>();
        List<String> page = engine.store().journals().namesAfter("", Log.RECORDS_PER_READ);
        while (!page.isEmpty()) {
            page.stream()
                    .filter(name -> partitions.of(name.getBytes(UTF_8)) == partition.number())
                    .forEach(names::add);
            page = engine.store().journals().namesAfter(page.get(page.size() - 1), Log.RECORDS_PER_READ);
        }
        return names;
    }
}
