package io.muster.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.muster.core.lifecycle.Journal;
import io.muster.core.text.Batches;
import io.muster.engine.log.Log;
import io.muster.engine.log.LogRecord;
import io.muster.engine.log.LoggedEvent;
import io.muster.engine.log.Partition;
import io.muster.engine.log.Topic;
import io.muster.engine.retention.Beginning;
import io.muster.engine.runtime.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Folds again, from the log, the machines that a replica has frozen or has read with fields left out. After an upgrade
 * that picks up what the older release did not understand, with no rebuild. It costs one read of their partitions.
 */
final class Refolder {
    private static final System.Logger LOG = System.getLogger(Refolder.class.getName());

    /** While an older replica still runs, it may freeze a machine again as soon as it is refolded. */
    private static final Duration BETWEEN_SEARCHES = Duration.ofSeconds(30);

    private static final Duration CATCHING_UP = Duration.ofMillis(500);
    private static final Duration IDLE = Duration.ofHours(1);
    private static final int NAMES_AT_ONCE = 5000;

    private final Engine engine;
    private final Projection projection;
    private final Loop loop;
    private final AtomicBoolean wanted = new AtomicBoolean();

    /** This process does not try these names again. */
    private final Set<String> refoldedInVain = ConcurrentHashMap.newKeySet();

    private Instant notBefore = Instant.EPOCH;

    Refolder(Engine engine, Projection projection) {
        this.engine = engine;
        this.projection = projection;
        loop = engine.scheduler().loop("refolder", this::round);
    }

    void start() {
        loop.start();
    }

    void stop() {
        loop.stop();
    }

    void searchSoon() {
        wanted.set(true);
        loop.wake();
    }

    void met(String name) {
        if (!refoldedInVain.contains(name)) {
            searchSoon();
        }
    }

    private Duration round() {
        Instant now = engine.clock().instant();
        if (!wanted.get() || now.isBefore(notBefore)) {
            return wanted.get() ? Duration.between(now, notBefore) : IDLE;
        }
        if (!engine.progress().hasCaughtUp(Topic.EVENTS)) {
            return CATCHING_UP;
        }
        wanted.set(false);
        try {
            search();
        } catch (RuntimeException e) {
            wanted.set(true);
            throw e;
        }
        notBefore = engine.clock().instant().plus(BETWEEN_SEARCHES);
        return BETWEEN_SEARCHES;
    }

    private void search() {
        Log.Partitions partitions = engine.log().partitions(Topic.EVENTS.id());
        Map<Integer, List<String>> byPartition = engine
                .store()
                .call(engine.store().journals()::needingRefold)
                .stream()
                .filter(name -> !refoldedInVain.contains(name))
                .collect(groupingBy(name -> partitions.of(name.getBytes(UTF_8)), TreeMap::new, toList()));
        byPartition.forEach((number, names) -> {
            for (List<String> some : Batches.of(names, NAMES_AT_ONCE)) {
                Histories histories = new Histories(new Partition(Topic.EVENTS, number), some);
                histories.readUpTo(engine.progress().stored(Topic.EVENTS).getOrDefault(number, 0L));
                some.forEach(name -> refold(name, histories));
            }
        });
    }

    private void refold(String name, Histories histories) {
        try {
            Journal after = engine.store().call(() -> {
                // With the offset locked, no replica folds a further event of this name meanwhile.
                histories.readUpTo(engine.store().offsets().lock(histories.partition));
                return replace(
                        requireNonNull(
                                engine.store().journals().lock(List.of(name)).get(name)),
                        histories.of(name));
            });
            if (after.needsRefold()) {
                refoldedInVain.add(name);
            } else {
                LOG.log(
                        System.Logger.Level.INFO,
                        "Machine " + name + " has been folded again, and is now understood in full");
            }
        } catch (RuntimeException e) {
            if (engine.isOutage(e)) {
                throw e;
            }
            LOG.log(System.Logger.Level.ERROR, "Machine " + name + " could not be folded again", e);
            refoldedInVain.add(name);
        }
    }

    /** The projection is given only the events that the stored journal had not seen, since it has had the others. */
    private Journal replace(Journal stored, List<LoggedEvent> events) {
        Journal journal = stored.atItsStart();
        List<Projection.Change> missed = new ArrayList<>();
        for (LoggedEvent event : events) {
            Optional<Projection.Change> change = Projection.Change.by(event, journal, false);
            // A machine of this name that has been purged since may have passed the same numbers.
            if (!missed.isEmpty()
                    || (journal.seen().equals(stored.seen()) && journal.uid().equals(stored.uid()))) {
                change.ifPresent(missed::add);
            }
            journal = change.map(Projection.Change::after).orElse(journal);
        }
        // A newer replica has got further than this one can, or the log has lost the machine's first events.
        if (missed.isEmpty() && !journal.seen().equals(stored.seen())) {
            return stored;
        }
        // What this release leaves out, a newer one may have kept.
        if (journal.equals(stored) || (journal.needsRefold() && journal.seen().equals(stored.seen()))) {
            return stored;
        }
        missed.add(new Projection.Change(missed.isEmpty() ? stored : journal, journal, null, false));
        engine.store().journals().save(List.of(journal));
        projection.apply(missed);
        return journal;
    }

    /** The events of some names in one partition, as far as it has been read. */
    private final class Histories {
        final Partition partition;
        private final Map<String, List<LoggedEvent>> byName = new HashMap<>();
        private long next;

        Histories(Partition partition, List<String> names) {
            this.partition = partition;
            names.forEach(name -> byName.put(name, new ArrayList<>()));
            Optional<Beginning> beginning = engine.snapshots().beginning();
            beginning.ifPresent(trimmed -> engine.snapshots().read(trimmed, partition.number(), this::add));
            next = beginning
                    .map(trimmed -> trimmed.offset(partition.number()))
                    .orElseGet(() -> engine.log().startOffsets(Topic.EVENTS).getOrDefault(partition.number(), 0L));
        }

        List<LoggedEvent> of(String name) {
            return requireNonNull(byName.get(name));
        }

        void readUpTo(long end) {
            engine.log().readAll(partition, next, end, this::add);
            next = Math.max(next, end);
        }

        private void add(LogRecord record) {
            if (byName.containsKey(record.keyText())) {
                of(record.keyText()).add(LoggedEvent.of(record));
            }
        }
    }
}
