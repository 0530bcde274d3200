package io.muster.messaging.kafka;

import io.muster.core.event.Event;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON value on its way to a topic, with its CloudEvents attributes. Without a value it deletes its key. */
public record Letter(
        Topic topic,
        @Nullable String key,
        @Nullable Object value,
        String type,
        String id,
        Instant time,
        Map<String, String> headers) {
    public Letter(Topic topic, @Nullable String key, @Nullable Object value, String type, String id, Instant time) {
        this(topic, key, value, type, id, time, Map.of());
    }

    public Letter withHeader(String name, String text) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, text);
        return new Letter(topic, key, value, type, id, time, Map.copyOf(more));
    }

    public static Letter of(Event event) {
        return new Letter(
                Topic.EVENTS, event.name(), event, event.type(), event.name() + "/" + event.sequence(), event.at());
    }
}
