package io.muster.core.text;

/** Bounds a file's nesting and size, aliases expanded. */
final class NodeBudget {
    private int nodes;

    void spend(int line, int depth, int count) {
        if (depth > Documents.MAX_DEPTH) {
            throw new BadInputException(line, "nested more than " + Documents.MAX_DEPTH + " levels deep");
        }
        nodes += count;
        if (nodes > Documents.MAX_NODES) {
            throw new BadInputException(
                    line, "more than " + Documents.MAX_NODES + " values, counting what aliases repeat");
        }
    }

    int spent() {
        return nodes;
    }
}
