package io.muster.core.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The keys that one mapping may have. */
public final class Keys {
    private final List<Key<?>> keys = new ArrayList<>();

    /** Starts with all the keys of {@code others}. */
    public Keys(Keys... others) {
        Stream.of(others).forEach(other -> keys.addAll(other.keys));
    }

    public <T> Key<T> add(Key<T> key) {
        keys.add(key);
        return key;
    }

    public List<String> names() {
        return keys.stream().map(Key::name).toList();
    }

    /** Reads those that {@code fields} has, only for their mistakes. */
    public void check(Fields fields) {
        keys.stream().filter(key -> fields.has(key.name())).forEachOrdered(key -> key.check(fields));
    }

    public ObjectNode schema() {
        ObjectNode schema = Json.MAPPER.createObjectNode();
        schema.putArray("type").add("object").add("null");
        keys.stream()
                .filter(Key::isRequired)
                .forEach(key -> schema.withArray("required").add(key.name()));
        keys.forEach(key -> schema.withObject("properties").set(key.name(), key.schema()));
        schema.putObject("patternProperties").put("^x-", true);
        return schema.put("additionalProperties", false);
    }
}
