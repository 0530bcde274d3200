package io.muster.simulator.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.http.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Immutable rows by id, in the order in which they were first put. Not thread-safe. */
public final class Table<T> {
    /** Something derived from the rows, kept up to date as they come and go. */
    interface Derived<T> {
        void add(long position, T row);

        void remove(long position, T row);
    }

    private record Row<T>(String id, T value) {}

    private final Class<T> type;
    private final BiConsumer<String, @Nullable T> changes;
    private final Map<String, Long> positions = new HashMap<>();
    private final NavigableMap<Long, Row<T>> rows = new TreeMap<>();
    private final List<Derived<T>> derived = new ArrayList<>();
    private long lastPosition;

    Table(Class<T> type, BiConsumer<String, @Nullable T> changes) {
        this.type = type;
        this.changes = changes;
    }

    /** Indexes rows under any number of keys each. Like sums, indexes are declared before the table has rows. */
    public <K extends Comparable<K>> Index<K, T> index(Function<T, Stream<K>> keys) {
        Index<K, T> index = new Index<>(keys, this::at);
        derived.add(index);
        return index;
    }

    public Sum<T> sum(ToLongFunction<T> amount) {
        Sum<T> sum = new Sum<>(amount);
        derived.add(sum);
        return sum;
    }

    public Optional<T> find(String id) {
        return position(id).map(this::at);
    }

    /** Where a row stands in the table's order. */
    public Optional<Long> position(String id) {
        return Optional.ofNullable(positions.get(id));
    }

    public int size() {
        return rows.size();
    }

    public Stream<T> oldestFirst() {
        return rows.values().stream().map(Row::value);
    }

    public Stream<T> newestFirst(long beforePosition) {
        return descending(rows.navigableKeySet(), beforePosition).map(this::at);
    }

    public T put(String id, T row) {
        set(id, row);
        changes.accept(id, row);
        return row;
    }

    public void remove(String id) {
        set(id, null);
        changes.accept(id, null);
    }

    void restore(String id, JsonNode row) {
        set(id, row.isNull() ? null : Json.MAPPER.convertValue(row, type));
    }

    void forEach(BiConsumer<String, T> action) {
        rows.values().forEach(row -> action.accept(row.id(), row.value()));
    }

    /** Streams lazily. A sorted set's own stream may count the whole range first. */
    static Stream<Long> descending(NavigableSet<Long> positions, long before) {
        Iterator<Long> iterator = positions.headSet(before, false).descendingIterator();
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator, Spliterator.ORDERED), false);
    }

    private T at(long position) {
        return requireNonNull(rows.get(position)).value();
    }

    private void set(String id, @Nullable T row) {
        long position = positions.computeIfAbsent(id, unknown -> ++lastPosition);
        Row<T> previous = rows.remove(position);
        if (previous != null) {
            derived.forEach(each -> each.remove(position, previous.value()));
        }
        if (row == null) {
            positions.remove(id);
        } else {
            rows.put(position, new Row<>(id, row));
            derived.forEach(each -> each.add(position, row));
        }
    }
}
