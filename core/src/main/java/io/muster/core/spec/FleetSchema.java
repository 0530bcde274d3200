package io.muster.core.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** The JSON Schema of a fleet, made from the keys' declarations. */
public final class FleetSchema {
    private static final String OUTLINE = """
            {
              "$schema": "https://json-schema.org/draft/2020-12/schema",
              "title": "Muster fleet",
              "description": "A fleet, or one entry of one. What depends on an account's cloud, or on several keys together, is checked only when it is applied.",
              "type": "object",
              "if": {"anyOf": [{"required": ["machines"]}, {"required": ["pools"]}]},
              "then": {"$ref": "#/$defs/fleet"},
              "else": {"$ref": "#/$defs/entry", "required": ["name", "account"]},
              "$defs": {
                "listedEntry": {"$ref": "#/$defs/entry", "type": "object", "required": ["name"], "properties": {"$schema": false, "requestId": false, "fleet": false}},
                "pool": {"$ref": "#/$defs/poolKeys", "required": ["name"]}
              }
            }""";
    private static final String MACHINES = """
            {
              "description": "At most %1$s machines, counts included.",
              "if": {"type": "array"},
              "then": {"items": {"$ref": "#/$defs/listedEntry"}, "maxItems": %1$s},
              "else": {"$ref": "#/$defs/listedEntry"}
            }""".formatted(RequestReader.MAX_MACHINES);

    private static final String POOLS = """
            {
              "description": "At most %1$s pools. Their counts are part of the request's machines.",
              "if": {"type": "array"},
              "then": {"items": {"$ref": "#/$defs/pool", "type": "object"}, "maxItems": %1$s},
              "else": {"$ref": "#/$defs/pool"}
            }""".formatted(RequestReader.MAX_POOLS);

    private static final String DEFAULTS = """
            {
              "description": "Keys for each entry of this document that does not give them. Labels are merged.",
              "anyOf": [{"$ref": "#/$defs/entry"}, {"$ref": "#/$defs/poolKeys"}],
              "properties": {"name": false, "$schema": false, "requestId": false, "fleet": false}
            }""";

    /** It lists a machine or a pool, and each has an account unless the defaults give one. */
    private static final String NEEDS = """
            {
              "anyOf": [
                {"required": ["machines"], "properties": {"machines": {"type": ["array", "object"], "minItems": 1}}},
                {"required": ["pools"], "properties": {"pools": {"type": ["array", "object"], "minItems": 1}}}
              ],
              "if": {"required": ["defaults"], "properties": {"defaults": {"type": "object", "required": ["account"]}}},
              "else": {"properties": {
                "machines": {"required": ["account"], "items": {"required": ["account"]}},
                "pools": {"required": ["account"], "items": {"required": ["account"]}}}}
            }""";

    private static final String OVERFLOW = """
            {
              "description": "Where a member goes that quota, capacity or credentials hold, in order. Each entry lies over the pool's keys, and null removes one.",
              "if": {"type": "array"},
              "then": {"items": {"$ref": "#/$defs/overflowEntry", "type": "object"}, "maxItems": %s},
              "else": {"$ref": "#/$defs/overflowEntry"}
            }""".formatted(PoolKeys.MAX_OVERFLOW);

    private FleetSchema() {}

    public static JsonNode get() {
        Keys entry = new Keys(RequestReader.ENTRY, SpecKeys.ALL, RequestReader.DOCUMENT);
        CloudKind.all()
                .forEach(cloud ->
                        entry.add(Key.mapping(cloud.id(), cloud.dialect().keys(), "What only " + cloud + " has.")));
        ObjectNode fleet = RequestReader.DOCUMENT.schema().setAll(Json.read(NEEDS, ObjectNode.class));
        fleet.withObject("properties").set(RequestReader.DEFAULTS, Json.read(DEFAULTS, JsonNode.class));
        fleet.withObject("properties").set("machines", Json.read(MACHINES, JsonNode.class));
        fleet.withObject("properties").set(RequestReader.POOLS, Json.read(POOLS, JsonNode.class));
        ObjectNode schema = Json.read(OUTLINE, ObjectNode.class);
        schema.withObject("$defs")
                .<ObjectNode>set("fleet", fleet)
                .<ObjectNode>set("poolKeys", poolKeys())
                .<ObjectNode>set("overflowEntry", withEntryKeys(new Keys(), List.of()))
                .set("entry", entry.schema().without("required"));
        return schema;
    }

    private static ObjectNode poolKeys() {
        ObjectNode pool = withEntryKeys(PoolKeys.ALL, PoolReader.OF_WHOLE_POOL);
        pool.withObject("properties").set(PoolKeys.OVERFLOW, Json.read(OVERFLOW, JsonNode.class));
        return pool.without("required");
    }

    /** The schema of {@code own}, which refers to an entry's for the keys that a pool shares with a machine, and for any {@code more} that it lacks. */
    private static ObjectNode withEntryKeys(Keys own, List<String> more) {
        ObjectNode schema = own.schema();
        ObjectNode keys = schema.withObject("properties");
        Stream.concat(PoolReader.entryKeys().stream(), more.stream())
                .filter(key -> !keys.has(key))
                .forEachOrdered(key -> keys.putObject(key).put("$ref", "#/$defs/entry/properties/" + key));
        PoolReader.NOT_FOR_POOLS.forEach(key -> keys.putObject(key).put("type", "null"));
        return schema;
    }
}
