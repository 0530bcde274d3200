package io.muster.cli.view;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.muster.core.spec.FleetEntries;
import io.muster.core.spec.Secret;
import io.muster.core.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The old and new values of a machine's changed keys, as rows of a key and what happens to it. */
final class Differences {
    /** Leaves room for both values in one cell of a table. */
    private static final int LONGEST_VALUE = 280;

    private record Value(String key, JsonNode before, JsonNode after) {
        boolean differs() {
            return !before.equals(after);
        }

        boolean isSecret() {
            return !key.startsWith("labels.") && Secret.MASK.equals(after.textValue());
        }
    }

    private Differences() {}

    static List<List<String>> rows(List<FleetEntries.Difference> differences) {
        return differences.stream().flatMap(Differences::rows).toList();
    }

    private static Stream<List<String>> rows(FleetEntries.Difference difference) {
        // What `spread` comes to for one machine is the place at which it starts. A pool has the flag itself.
        boolean isFlag = present(difference.before()).isBoolean()
                || present(difference.after()).isBoolean();
        String key = difference.key().equals("spread") && !isFlag ? "firstPlace" : difference.key();
        List<Value> values = values(key, present(difference.before()), present(difference.after()))
                .toList();
        // A secret reads the same before and after, so it has surely changed only if nothing else under its key has.
        String ofSecret = values.stream().anyMatch(Value::differs) ? "may have changed (secret)" : "changed (secret)";
        List<List<String>> rows = values.stream()
                .filter(value -> value.differs() || value.isSecret())
                .map(value -> List.of(
                        value.key(), value.differs() ? text(value.before()) + " -> " + text(value.after()) : ofSecret))
                .toList();
        return rows.isEmpty() ? Stream.of(List.of(key, "changed")) : rows.stream();
    }

    /** Takes mappings apart, so that a label or a cloud's key that stays is not repeated. */
    private static Stream<Value> values(String key, JsonNode before, JsonNode after) {
        if (!Stream.of(before, after).allMatch(side -> side.isObject() || side.isMissingNode())) {
            return Stream.of(new Value(key, before, after));
        }
        return Stream.concat(before.propertyStream(), after.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .flatMap(inner -> values(key + "." + inner, before.path(inner), after.path(inner)));
    }

    private static JsonNode present(@Nullable JsonNode value) {
        return value == null || value.isNull() ? MissingNode.getInstance() : value;
    }

    private static String text(JsonNode value) {
        return value.isMissingNode() ? "(none)" : Texts.line(inline(value), LONGEST_VALUE);
    }

    private static String inline(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(Differences::inline).collect(joining(", ", "[", "]"));
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .map(field -> field.getKey() + ": " + inline(field.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        if (value.isNumber()) {
            return Phrases.number(value);
        }
        return value.asText().isEmpty() ? "\"\"" : value.asText();
    }
}
