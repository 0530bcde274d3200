package io.muster.core.spec;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.muster.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes specs as a fleet file has them. No secret is written, not even sealed. */
public final class FleetEntries {

    private FleetEntries() {}

    /** One key that differs between two specs. A value is null where the key is absent. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Difference(
            String key, @Nullable JsonNode before, @Nullable JsonNode after) {}

    /** Applying it gives the machine the same spec again. */
    public static ObjectNode of(String name, MachineSpec spec) {
        ObjectNode entry = Json.MAPPER.createObjectNode().put("name", name);
        masked(spec)
                .forEach((key, value) ->
                        entry.set(key.equals(SpecKeys.SPREAD.name()) ? SpecKeys.FIRST_PLACE.name() : key, value));
        return entry;
    }

    public static List<Difference> between(MachineSpec before, MachineSpec after) {
        Map<String, JsonNode> old = masked(before);
        Map<String, JsonNode> now = masked(after);
        return SpecKeys.changed(before, after).stream()
                .map(key -> new Difference(key, old.get(key), now.get(key)))
                .toList();
    }

    /** The spec with the applied secret for each that its file masks. Empty if there is none to take. */
    public static Optional<MachineSpec> withSecretsOf(@Nullable MachineSpec applied, MachineSpec wanted) {
        if (wanted.build().secrets().noneMatch(Secret.AS_APPLIED::equals)) {
            return Optional.of(wanted);
        }
        if (applied == null) {
            return Optional.empty();
        }
        JsonNode build = Json.MAPPER.valueToTree(wanted.build());
        Set<String> sealed = sealed(applied);
        fill(build, Json.MAPPER.valueToTree(applied.build()), sealed);
        return Optional.of(wanted.with(Json.MAPPER.convertValue(build, Build.class)))
                .filter(spec -> spec.build().secrets().noneMatch(Secret.AS_APPLIED::equals));
    }

    private static void fill(JsonNode wanted, JsonNode applied, Set<String> sealed) {
        for (Map.Entry<String, JsonNode> field : wanted.properties()) {
            JsonNode known = applied.path(field.getKey());
            if (Secret.MASK.equals(field.getValue().textValue()) && sealed.contains(known.asText())) {
                field.setValue(known);
            } else {
                fill(field.getValue(), known, sealed);
            }
        }
    }

    private static Map<String, JsonNode> masked(MachineSpec spec) {
        Map<String, JsonNode> values = SpecKeys.values(spec);
        mask(values.entrySet(), sealed(spec));
        return values;
    }

    private static void mask(Set<Map.Entry<String, JsonNode>> fields, Set<String> sealed) {
        for (Map.Entry<String, JsonNode> field : fields) {
            if (sealed.contains(field.getValue().asText())) {
                field.setValue(TextNode.valueOf(Secret.MASK));
            } else {
                mask(field.getValue().properties(), sealed);
            }
        }
    }

    private static Set<String> sealed(MachineSpec spec) {
        return spec.build().secrets().map(Secret::sealed).collect(toSet());
    }
}
