package io.muster.core.files;

import java.util.List;

/** YAML or JSON with line numbers. Scalars stay text, so {@code zone: 1} and {@code name: no} mean what they say. */
public sealed interface Node {
    int line();

    /** An explicit null, or if {@code blank}, nothing written at all. */
    record Absent(int line, boolean blank) implements Node {}

    record Scalar(int line, String text, Style style) implements Node {}

    record Sequence(int line, List<Node> items) implements Node {}

    record Mapping(int line, List<Entry> entries) implements Node {}

    record Entry(int line, String key, Node value) {}

    /** How a scalar was written, which tells whether YAML may have made of it what its author did not mean. */
    enum Style {
        /** Without quotes, on one line or between brackets. */
        BARE,
        /** Without quotes, on several lines, which YAML has joined. */
        WRAPPED,
        /** After {@code >}, or in quotes over several lines. YAML has joined neighbouring lines. */
        FOLDED,
        /** In quotes on one line, after {@code |}, or in JSON. */
        EXACT
    }
}
