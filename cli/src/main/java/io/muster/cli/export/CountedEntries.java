package io.muster.cli.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.view.Phrases;
import io.muster.core.json.Json;
import io.muster.core.spec.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Makes one entry with a {@code count} of the machines NAME-1 to NAME-N, where that entry would give each its own spec. */
final class CountedEntries {
    private static final String NAME = "name";
    private static final String FIRST_PLACE = "firstPlace";
    private static final String FIRST = "-1";

    /** The entries that no result stands for yet, by name. */
    private final NavigableMap<String, ObjectNode> left = new TreeMap<>(Phrases.NAME_ORDER);

    private CountedEntries(List<ObjectNode> entries) {
        entries.forEach(entry -> left.put(entry.path(NAME).asText(), entry));
    }

    /** The entries of one fleet, in the order of their names. */
    static List<ObjectNode> of(List<ObjectNode> entries) {
        CountedEntries counter = new CountedEntries(entries);
        List<ObjectNode> counted = new ArrayList<>();
        while (!counter.left.isEmpty()) {
            counted.add(counter.takeFirst());
        }
        return counted;
    }

    private ObjectNode takeFirst() {
        String name = left.firstKey();
        ObjectNode first = requireNonNull(left.remove(name));
        String stem = name.endsWith(FIRST) ? name.substring(0, name.length() - FIRST.length()) : "";
        if (!Names.isValid(stem)) {
            return first;
        }
        int places = choices(first, "zone") * choices(first, "network");
        int alike = run(stem, first, number -> firstPlace(first));
        int spread = firstPlace(first) == 1 ? run(stem, first, number -> (number - 1) % places + 1) : 1;
        int count = Math.max(alike, spread);
        if (count == 1) {
            return first;
        }
        IntStream.rangeClosed(2, count).forEach(number -> left.remove(stem + "-" + number));
        ObjectNode entry = Json.MAPPER.createObjectNode().put(NAME, stem).put("count", count);
        entry.setAll(first.deepCopy().<ObjectNode>without(NAME));
        return spread > alike ? entry.put("spread", true) : entry;
    }

    /** How many machines from the first on are like it, and start at the place that is expected of their number. */
    private int run(String stem, ObjectNode first, IntUnaryOperator expectedPlace) {
        ObjectNode shared = shared(first);
        for (int number = 2; ; number++) {
            ObjectNode next = left.get(stem + "-" + number);
            if (next == null
                    || firstPlace(next) != expectedPlace.applyAsInt(number)
                    || !shared(next).equals(shared)) {
                return number - 1;
            }
        }
    }

    private static ObjectNode shared(ObjectNode entry) {
        return entry.deepCopy().remove(List.of(NAME, FIRST_PLACE));
    }

    private static int firstPlace(ObjectNode entry) {
        return entry.path(FIRST_PLACE).asInt(1);
    }

    private static int choices(ObjectNode entry, String key) {
        return Math.max(1, entry.path(key).size());
    }
}
