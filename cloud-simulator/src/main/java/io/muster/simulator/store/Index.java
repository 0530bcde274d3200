package io.muster.simulator.store;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table's rows by key. Keyed by a time, it is the table's agenda: see {@link #drainUpTo}. */
public final class Index<K extends Comparable<K>, T> implements Table.Derived<T> {
    private final Function<T, Stream<K>> keys;
    private final Function<Long, T> rowAt;
    private final NavigableMap<K, NavigableSet<Long>> positions = new TreeMap<>();

    Index(Function<T, Stream<K>> keys, Function<Long, T> rowAt) {
        this.keys = keys;
        this.rowAt = rowAt;
    }

    public int count(K key) {
        return under(key).size();
    }

    /** A copy, oldest first, so the caller may change the table while it goes through them. */
    public List<T> get(K key) {
        return under(key).stream().map(rowAt).toList();
    }

    public Stream<T> newestFirst(K key, long beforePosition) {
        return Table.descending(under(key), beforePosition).map(rowAt);
    }

    /** The oldest row with the least key, unless that key is past the limit. */
    public Optional<T> firstUpTo(K limit) {
        return Optional.ofNullable(positions.firstEntry())
                .filter(first -> first.getKey().compareTo(limit) <= 0)
                .map(first -> rowAt.apply(first.getValue().first()));
    }

    /** Hands over rows in key order up to the limit. The action must remove the row or change its key. */
    public void drainUpTo(K limit, Consumer<T> action) {
        for (Optional<T> next = firstUpTo(limit); next.isPresent(); next = firstUpTo(limit)) {
            action.accept(next.get());
        }
    }

    @Override
    public void add(long position, T row) {
        keys.apply(row)
                .forEach(key -> positions
                        .computeIfAbsent(key, unused -> new TreeSet<>())
                        .add(position));
    }

    @Override
    public void remove(long position, T row) {
        keys.apply(row).forEach(key -> {
            NavigableSet<Long> others = positions.get(key);
            if (others != null && others.remove(position) && others.isEmpty()) {
                positions.remove(key);
            }
        });
    }

    private NavigableSet<Long> under(K key) {
        return positions.getOrDefault(key, Collections.emptyNavigableSet());
    }
}
