package io.muster.engine.outbox;

import io.muster.core.event.Event;
import io.muster.core.json.Instants;
import io.muster.engine.log.Topic;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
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

    /** Its own, and those of CloudEvents. */
    public Map<String, String> headersFrom(String service) {
        Map<String, String> all = new TreeMap<>(headers);
        all.put("content-type", "application/json");
        all.put("ce_specversion", "1.0");
        all.put("ce_id", id);
        all.put("ce_source", "/muster/" + service);
        all.put("ce_type", "io.muster." + type);
        all.put("ce_time", Instants.format(time));
        if (key != null) {
            all.put("ce_subject", key);
        }
        return all;
    }

    public static OutboxMessage of(Event event) {
        return new OutboxMessage(
                Topic.EVENTS, event.name(), event, event.type(), event.name() + "/" + event.sequence(), event.at());
    }
}
