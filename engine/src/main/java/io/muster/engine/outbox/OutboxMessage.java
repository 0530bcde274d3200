package io.muster.engine.outbox;

import io.muster.core.event.Event;
import io.muster.engine.log.Topic;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON value on its way to a topic, with its CloudEvents attributes. Without a value it deletes its key. */
public record OutboxMessage(
        Topic topic,
        @Nullable String key,
        @Nullable Object value,
        String type,
        String id,
        Instant time,
        Map<String, String> headers) {
    public OutboxMessage(
            Topic topic, @Nullable String key, @Nullable Object value, String type, String id, Instant time) {
        this(topic, key, value, type, id, time, Map.of());
    }

    public OutboxMessage withHeader(String name, String text) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, text);
        return new OutboxMessage(topic, key, value, type, id, time, Map.copyOf(more));
    }

    public static OutboxMessage of(Event event) {
        return new OutboxMessage(
                Topic.EVENTS, event.name(), event, event.type(), event.name() + "/" + event.sequence(), event.at());
    }
}
