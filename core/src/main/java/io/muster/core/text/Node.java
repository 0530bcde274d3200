package io.muster.core.text;

import java.util.List;

/** YAML or JSON with line numbers. Scalars stay text, so {@code zone: 1} and {@code name: no} mean what they say. */
public sealed interface Node {
    int line();

    record Absent(int line) implements Node {}

    record Scalar(int line, String text) implements Node {}

    record Sequence(int line, List<Node> items) implements Node {}

    record Mapping(int line, List<Entry> entries) implements Node {}

    record Entry(int line, String key, Node value) {}
}
