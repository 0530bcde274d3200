package io.muster.simulation.memory;

import io.muster.core.lifecycle.Journal;
import io.muster.engine.log.Partition;
import io.muster.engine.store.DueSteps;
import io.muster.engine.store.Journals;
import io.muster.engine.store.LeaseTable;
import io.muster.engine.store.Offsets;
import io.muster.engine.store.OutboxTable;
import io.muster.engine.store.Store;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * One process's connection to a database in memory.
 *
 * @param mayFail runs just before and just after each commit that changes anything
 */
public record MemoryStore(MemoryDatabase database, InstantSource clock, Runnable mayFail) implements Store {
    /** The database did not answer. */
    public static final class Outage extends RuntimeException {
        public Outage() {
            super(null, null, false, false);
        }
    }

    @Override
    public <T> T call(Supplier<T> work) {
        MemoryDatabase.Transaction transaction = database.begin();
        boolean commits = false;
        T result;
        try {
            result = work.get();
            mayFailIfItWrote(transaction);
            commits = true;
        } finally {
            database.end(commits);
        }
        mayFailIfItWrote(transaction);
        transaction.afterCommit.forEach(Runnable::run);
        return result;
    }

    @Override
    public <T> T inTransaction(Supplier<T> work) {
        return database.isInTransaction() ? work.get() : call(work);
    }

    @Override
    public <T> T callPromptly(Supplier<T> read) {
        return call(read);
    }

    @Override
    public void afterCommit(Runnable action) {
        database.transaction().afterCommit.add(action);
    }

    @Override
    public boolean isOutage(Throwable failure) {
        return failure instanceof Outage;
    }

    @Override
    public Journals journals() {
        return new JournalRows(database.journals);
    }

    @Override
    public Offsets offsets() {
        return new OffsetRows(database);
    }

    @Override
    public OutboxTable outbox() {
        return new OutboxRows(database);
    }

    @Override
    public DueSteps dueSteps() {
        return new DueStepRows(database);
    }

    @Override
    public LeaseTable leases() {
        return new MemoryLeases(database, clock);
    }

    private void mayFailIfItWrote(MemoryDatabase.Transaction transaction) {
        if (!transaction.undo.isEmpty()) {
            mayFail.run();
        }
    }

    private record JournalRows(MemoryDatabase.Table<String, Journal> table) implements Journals {
        @Override
        public Map<String, Journal> lock(Collection<String> names) {
            names.forEach(name -> table.putIfAbsent(name, Journal.empty(name)));
            return read(names);
        }

        @Override
        public Map<String, Journal> read(Collection<String> names) {
            Map<String, Journal> known = new TreeMap<>();
            names.forEach(name -> known.computeIfAbsent(name, table::get));
            return known;
        }

        @Override
        public void save(Collection<Journal> journals) {
            journals.forEach(journal -> table.put(journal.name(), journal.isEmpty() ? null : journal));
        }

        @Override
        public List<String> namesAfter(String name, int limit) {
            return table.rows().tailMap(name, false).keySet().stream()
                    .limit(limit)
                    .toList();
        }

        @Override
        public void removeUnused() {
            table.keysWhere(Journal::isEmpty).forEach(name -> table.put(name, null));
        }

        @Override
        public List<String> needingRefold() {
            return table.keysWhere(Journal::needsRefold);
        }
    }

    private record OffsetRows(MemoryDatabase database) implements Offsets {
        @Override
        public Map<Integer, Long> of(String topicId) {
            Map<Integer, Long> offsets = new HashMap<>();
            database.offsets.rows().forEach((partition, offset) -> {
                if (partition.topicId().equals(topicId)) {
                    offsets.put(partition.number(), offset);
                }
            });
            return offsets;
        }

        @Override
        public List<Move> advance(List<Move> moves) {
            List<Move> failed = new ArrayList<>();
            for (Move move : moves) {
                if (database.offset(move.partition()) == move.from()) {
                    database.offsets.put(move.partition(), move.to());
                } else {
                    failed.add(move);
                }
            }
            return failed;
        }

        @Override
        public long lock(Partition partition) {
            return database.offset(partition);
        }
    }

    private record OutboxRows(MemoryDatabase database) implements OutboxTable {
        @Override
        public void add(List<Entry> entries) {
            entries.forEach(entry -> database.outbox.put(database.nextId(), entry));
            database.whenDurable(() -> database.onPosted.accept(entries));
        }

        @Override
        public boolean tryLock() {
            return database.tryLock("outbox");
        }

        @Override
        public List<Row> after(long id, int limit) {
            return size() == 0
                    ? List.of()
                    : database.outbox.rows().tailMap(id, false).entrySet().stream()
                            .limit(limit)
                            .map(row -> new Row(row.getKey(), row.getValue()))
                            .toList();
        }

        @Override
        public void remove(List<Long> ids) {
            ids.forEach(id -> database.outbox.put(id, null));
        }

        @Override
        public OptionalLong firstId() {
            return size() == 0
                    ? OptionalLong.empty()
                    : OptionalLong.of(database.outbox.rows().firstKey());
        }

        @Override
        public OptionalLong lastId() {
            return size() == 0
                    ? OptionalLong.empty()
                    : OptionalLong.of(database.outbox.rows().lastKey());
        }

        @Override
        public long size() {
            return database.outbox.rows().size();
        }
    }

    private record DueStepRows(MemoryDatabase database) implements DueSteps {
        @Override
        public void add(Collection<Due> steps) {
            steps.forEach(step -> database.dueSteps.put(database.nextId(), step));
        }

        @Override
        public List<String> take(String lane) {
            List<String> names = new ArrayList<>();
            for (long id : database.dueSteps.keysWhere(step -> step.lane().equals(lane))) {
                if (names.size() < BATCH) {
                    names.add(database.dueSteps.get(id).name());
                    database.dueSteps.put(id, null);
                }
            }
            return names;
        }

        @Override
        public List<String> busy(Collection<String> lanes) {
            return lanes.stream()
                    .filter(lane -> !database.dueSteps
                            .keysWhere(step -> step.lane().equals(lane))
                            .isEmpty())
                    .toList();
        }
    }
}
