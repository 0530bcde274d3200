package io.muster.simulator.azure.arm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A resource, kept as the document that a read returns. A stored document is never changed, only replaced.
 *
 * @param notes what Azure knows of it and does not show
 */
public record Resource(Kind kind, ObjectNode document, Instant created, Map<String, String> notes) {
    /** Makes a new resource of a request's body, or of its like. */
    public static Resource of(Kind kind, String name, ObjectNode body, Instant now) {
        return at(kind, kind.id(name), body, now);
    }

    /** Like {@link #of}, in any group. */
    public static Resource at(Kind kind, String id, ObjectNode body, Instant now) {
        ObjectNode document = body.deepCopy()
                .put("name", Ids.name(id))
                .put("id", id)
                .put("type", kind.type())
                .put("location", Ids.LOCATION);
        return new Resource(kind, document, now, Map.of()).in("Succeeded");
    }

    public String id() {
        return text("/id");
    }

    public String name() {
        return text("/name");
    }

    public String state() {
        return text("/properties/provisioningState");
    }

    public Map<String, String> tags() {
        return Json.stringMap(document.path("tags"));
    }

    /** Empty if there is nothing at the JSON pointer. */
    public String text(String pointer) {
        return document.at(pointer).asText("");
    }

    public String note(String name) {
        return notes.getOrDefault(name, "");
    }

    public Resource edit(Consumer<ObjectNode> change) {
        ObjectNode copy = document.deepCopy();
        change.accept(copy);
        return new Resource(kind, copy, created, notes);
    }

    public Resource in(String provisioningState) {
        return edit(copy -> copy.withObjectProperty("properties").put("provisioningState", provisioningState));
    }

    public Resource withTags(Map<String, String> tags) {
        return edit(copy -> copy.set("tags", Json.tree(tags)));
    }

    public Resource withNote(String name, String value) {
        Map<String, String> changed = new TreeMap<>(notes);
        changed.put(name, value);
        return new Resource(kind, document, created, changed);
    }

    /** The document without the instance view, which only some reads include. */
    public ObjectNode model() {
        return edit(copy -> copy.withObjectProperty("properties").remove("instanceView"))
                .document();
    }
}
