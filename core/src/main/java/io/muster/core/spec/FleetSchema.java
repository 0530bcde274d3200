package io.muster.core.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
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
                "listedEntry": {"$ref": "#/$defs/entry", "type": "object", "required": ["name"], "properties": {"$schema": false, "requestId": false, "fleet": false}}
              }
            }""";
    private static final String MACHINES = """
            {
              "description": "At most %1$s machines, counts included.",
              "if": {"type": "array"},
              "then": {"items": {"$ref": "#/$defs/listedEntry"}, "minItems": 1, "maxItems": %1$s},
              "else": {"$ref": "#/$defs/listedEntry"}
            }""".formatted(RequestReader.MAX_MACHINES);

    private static final String POOLS = """
            {
              "description": "At most %1$s pools. Their counts are part of the request's machines.",
              "if": {"type": "array"},
              "then": {"items": {"$ref": "#/$defs/pool"}, "maxItems": %1$s},
              "else": {"$ref": "#/$defs/pool"}
            }""".formatted(RequestReader.MAX_POOLS);

    private static final String DEFAULTS = """
            {
              "description": "Keys for each entry of this document that does not give them. Labels are merged.",
              "$ref": "#/$defs/entry",
              "properties": {"name": false, "$schema": false, "requestId": false, "fleet": false}
            }""";
    private static final String NEEDS_ACCOUNT = """
            {
              "if": {"required": ["defaults"], "properties": {"defaults": {"type": "object", "required": ["account"]}}},
              "else": {"properties": {
                "machines": {"required": ["account"], "items": {"required": ["account"]}},
                "pools": {"required": ["account"], "items": {"required": ["account"]}}}}
            }""";

    private FleetSchema() {}

    public static JsonNode get() {
        Keys spec = new Keys(SpecKeys.ALL);
        CloudKind.all()
                .forEach(cloud ->
                        spec.add(Key.mapping(cloud.id(), cloud.dialect().keys(), "What only " + cloud + " has.")));
        Keys entry = new Keys(RequestReader.ENTRY, spec, RequestReader.DOCUMENT);
        ObjectNode fleet = RequestReader.DOCUMENT.schema().setAll(Json.read(NEEDS_ACCOUNT, ObjectNode.class));
        fleet.withObject("properties").set(RequestReader.DEFAULTS, Json.read(DEFAULTS, JsonNode.class));
        fleet.withObject("properties").set("machines", Json.read(MACHINES, JsonNode.class));
        fleet.withObject("properties").set(RequestReader.POOLS, Json.read(POOLS, JsonNode.class));
        ObjectNode schema = Json.read(OUTLINE, ObjectNode.class);
        schema.withObject("$defs")
                .<ObjectNode>set("fleet", fleet)
                .<ObjectNode>set("pool", pool(spec))
                .set("entry", entry.schema().without("required"));
        return schema;
    }

    /** A pool refers to the entry's schema for the keys that the two share. */
    private static ObjectNode pool(Keys spec) {
        List<String> shared = Stream.concat(spec.names().stream(), Stream.of(RequestReader.USER_DATA_FILE))
                .filter(key -> !key.equals("adopt") && !key.equals("ttl"))
                .toList();
        ObjectNode pool = PoolKeys.ALL.schema();
        ObjectNode overflow = new Keys().schema();
        for (String key : shared) {
            pool.withObject("properties").putObject(key).put("$ref", "#/$defs/entry/properties/" + key);
            if (!PoolReader.OF_WHOLE_POOL.contains(key)) {
                ArrayNode either =
                        overflow.withObject("properties").putObject(key).putArray("anyOf");
                either.addObject().put("type", "null");
                either.addObject().put("$ref", "#/$defs/entry/properties/" + key);
            }
        }
        Stream.of("adopt", "ttl")
                .forEach(key -> pool.withObject("properties").putObject(key).put("type", "null"));
        ObjectNode entries = pool.withObject("properties")
                .putObject(PoolKeys.OVERFLOW)
                .put(
                        "description",
                        "Where a member goes that quota, capacity or credentials hold, in order. Each entry lies over the pool's keys, and null removes one.");
        entries.putObject("if").put("type", "array");
        entries.putObject("then").put("maxItems", PoolKeys.MAX_OVERFLOW).set("items", overflow);
        entries.set("else", overflow);
        return pool;
    }
}
