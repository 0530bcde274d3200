package io.muster.simulation.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.lifecycle.Journal;
import io.muster.engine.log.Partition;
import io.muster.engine.store.DueSteps;
import io.muster.engine.store.OutboxTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One service's tables, with transactions and a backup. Rows are immutable, and transactions never overlap unless they are nested. */
public final class MemoryDatabase {
    private final List<Table<?, ?>> tables = new ArrayList<>();
    private Transaction current;

    final Table<String, Journal> journals = table();
    final Table<Partition, Long> offsets = table();
    final Table<Long, OutboxTable.Entry> outbox = table();
    final Table<Long, DueSteps.Due> dueSteps = table();
    final Table<String, MemoryLeases.Row> leases = table();
    final Table<String, MemoryLeases.Offered> offers = table();

    /** Told what each transaction has added to the outbox, once that is durable. */
    public Consumer<List<OutboxTable.Entry>> onPosted = entries -> {};

    private long ids;

    static final class Transaction {
        final Transaction outer;
        final List<Runnable> undo = new ArrayList<>();
        final List<Runnable> whenDurable = new ArrayList<>();
        final List<Runnable> afterCommit = new ArrayList<>();
        final List<String> locks = new ArrayList<>();

        Transaction(Transaction outer) {
            this.outer = outer;
        }
    }

    /** Its rows can be changed only in a transaction. */
    final class Table<K extends Comparable<K>, V> {
        private NavigableMap<K, V> rows = new TreeMap<>();
        private NavigableMap<K, V> backup = new TreeMap<>();

        NavigableMap<K, V> rows() {
            return Collections.unmodifiableNavigableMap(rows);
        }

        V get(K key) {
            return rows.get(key);
        }

        /** A null removes the row. */
        void put(K key, V value) {
            V former = set(key, value);
            transaction().undo.add(() -> set(key, former));
        }

        void putIfAbsent(K key, V value) {
            if (!rows.containsKey(key)) {
                put(key, value);
            }
        }

        /** In order. */
        List<K> keysWhere(Predicate<V> test) {
            return rows.isEmpty()
                    ? List.of()
                    : rows.entrySet().stream()
                            .filter(row -> test.test(row.getValue()))
                            .map(Map.Entry::getKey)
                            .toList();
        }

        private V set(K key, V value) {
            return value == null ? rows.remove(key) : rows.put(key, value);
        }

        private void backUp() {
            backup = new TreeMap<>(rows);
        }

        private void restore() {
            rows = new TreeMap<>(backup);
        }
    }

    public void backUp() {
        tables.forEach(Table::backUp);
    }

    /** Puts back the last backup, or else drops that too. */
    public void restore(boolean fromNothing) {
        if (fromNothing) {
            tables.forEach(table -> table.backup.clear());
        }
        tables.forEach(Table::restore);
    }

    public Journal journal(String name) {
        return requireNonNullElse(journals.get(name), Journal.empty(name));
    }

    public Collection<Journal> allJournals() {
        return journals.rows().values();
    }

    public Collection<OutboxTable.Entry> unpublished() {
        return outbox.rows().values();
    }

    public long offset(Partition partition) {
        return requireNonNullElse(offsets.get(partition), 0L);
    }

    /** The replica that acquired the account last, whether or not its lease has run out. */
    public String lastHolder(String account) {
        return Optional.ofNullable(leases.get(account))
                .map(MemoryLeases.Row::holder)
                .orElse("");
    }

    /** Runs the action if the current transaction commits, even if its process never learns that it did. */
    public void whenDurable(Runnable action) {
        transaction().whenDurable.add(action);
    }

    <K extends Comparable<K>, V> Table<K, V> table() {
        Table<K, V> table = new Table<>();
        tables.add(table);
        return table;
    }

    long nextId() {
        return ++ids;
    }

    boolean isInTransaction() {
        return current != null;
    }

    Transaction transaction() {
        return requireNonNull(current, "a transaction");
    }

    Transaction begin() {
        current = new Transaction(current);
        return current;
    }

    void end(boolean commits) {
        Transaction ended = current;
        current = ended.outer;
        if (commits) {
            ended.whenDurable.forEach(Runnable::run);
        } else {
            Collections.reverse(ended.undo);
            ended.undo.forEach(Runnable::run);
        }
    }

    /** False if another transaction has the lock. */
    boolean tryLock(String lock) {
        for (Transaction other = transaction().outer; other != null; other = other.outer) {
            if (other.locks.contains(lock)) {
                return false;
            }
        }
        return current.locks.add(lock);
    }
}
