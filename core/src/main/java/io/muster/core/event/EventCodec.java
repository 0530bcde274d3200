package io.muster.core.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import io.muster.core.json.Completeness;
import io.muster.core.json.Instants;
import io.muster.core.json.Json;
import io.muster.core.spec.Names;
import io.muster.core.spec.PoolNames;
import io.muster.core.text.Texts;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Events as JSON: {@code {schema, type, name, uid, writer, sequence, at, data}}. */
public final class EventCodec {
    /** Raised only for a change that an older reader must not ignore. */
    public static final int SCHEMA = 1;

    private static final Map<String, Class<? extends Fact>> TYPES = Stream.of(Fact.class.getPermittedSubclasses())
            .flatMap(family -> Stream.of(family.getPermittedSubclasses()))
            .collect(Collectors.toUnmodifiableMap(Class::getSimpleName, type -> type.asSubclass(Fact.class)));

    public sealed interface Decoded {
        /** What it is, in a few words for a warning. */
        String description();
    }

    /** {@code hasUnknownFields} if a later release has written more than {@code event} holds. */
    public record Understood(Event event, boolean hasUnknownFields) implements Decoded {
        @Override
        public String description() {
            return event.type();
        }
    }

    /** An event about {@code name} that this release does not understand, so it cannot know that machine's state. */
    public record Unreadable(String name, String description) implements Decoded {}

    /** Not an event at all. */
    public record Garbage(String description) implements Decoded {}

    private EventCodec() {}

    public static Decoded decode(@Nullable String key, byte @Nullable [] value) {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(value == null ? new byte[0] : value);
        } catch (IOException e) {
            return new Garbage("not JSON");
        }
        String name = json.path("name").asText();
        if (!json.path("schema").isInt()
                || !json.path("type").isTextual()
                || !(Names.isValid(name) || PoolNames.isKey(name))) {
            return new Garbage("not an event: it needs a schema, a type and a machine's name");
        }
        if (!name.equals(key)) {
            return new Garbage("not keyed by its machine's name, so it has no place in that machine's order");
        }
        try {
            return understand(json);
        } catch (IOException e) {
            return new Unreadable(
                    name, Texts.line(json.path("type").asText(), 60) + " of schema " + json.path("schema"));
        }
    }

    static JsonNode toTree(Event event) {
        return Json.MAPPER
                .createObjectNode()
                .put("schema", SCHEMA)
                .put("type", event.type())
                .put("name", event.name())
                .put("uid", event.uid())
                .put("writer", event.writer().id())
                .put("sequence", event.sequence())
                .put("at", Instants.format(event.at()))
                .putPOJO("data", event.fact());
    }

    static Event fromTree(JsonNode json) throws IOException {
        return fromTree(json, Json.MAPPER.reader());
    }

    private static Understood understand(JsonNode json) throws IOException {
        try {
            return new Understood(fromTree(json, Json.STRICT), false);
        } catch (UnrecognizedPropertyException e) {
            return new Understood(fromTree(json), true);
        }
    }

    private static Event fromTree(JsonNode json, ObjectReader reader) throws IOException {
        Class<? extends Fact> type = TYPES.get(json.path("type").asText());
        if (type == null || json.path("schema").asInt() > SCHEMA) {
            throw new IOException("written by a later release");
        }
        if (!json.path("uid").isTextual()
                || !json.path("sequence").isIntegralNumber()
                || !json.hasNonNull("at")
                || !json.path("data").isObject()) {
            throw new IOException("incomplete");
        }
        Event event = new Event(
                json.path("name").asText(),
                json.path("uid").asText(),
                json.path("sequence").asLong(),
                Json.MAPPER.treeToValue(json.path("at"), Instant.class),
                reader.treeToValue(json.path("data"), type));
        Completeness.check(event);
        return event;
    }
}
