package io.muster.core.text;

import java.util.List;
import java.util.stream.IntStream;

public final class Batches {
    private Batches() {}

    /** The items in order, in views of at most {@code size}. */
    public static <T> List<List<T>> of(List<T> items, int size) {
        return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
                .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
                .toList();
    }
}
