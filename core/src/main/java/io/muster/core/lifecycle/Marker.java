package io.muster.core.lifecycle;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import io.muster.core.event.EventCodec;
import io.muster.core.event.Writer;
import io.muster.core.json.Completeness;
import io.muster.core.json.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** A record that is about the log itself, and is no event of a machine or pool. It has an event's envelope. */
public sealed interface Marker {
    String INSTALLATION_KEY = "/installation";

    /** Every service drops the name, if it still has this uid. The name's next events count from 1 again. */
    record Purged(String uid) implements Marker {}

    /** What a name's trimmed events came to. Only a restored {@code muster.events} has any. */
    record Snapshot(Journal journal) implements Marker {}

    /**
     * The installation's id, and the accounts in which it may have made something, as the trimmed events had them.
     *
     * @param restored whether the log has ever been restored from a backup
     */
    record Installation(
            String id,
            Set<String> accounts,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean restored) implements Marker {}

    record Envelope(
            int schema, String type, String name, String uid, Writer writer, long sequence, Instant at, Marker data) {}

    default Envelope envelope(String name, Instant at) {
        String uid = this instanceof Purged purged ? purged.uid() : "";
        return new Envelope(
                EventCodec.SCHEMA, getClass().getSimpleName(), name, uid, Writer.REQUEST_SERVICE, 0, at, this);
    }

    /** Empty for any other record, and for a marker that this release cannot read. */
    static Optional<Marker> decode(String key, byte[] value) {
        try {
            JsonNode json = Json.MAPPER.readTree(value);
            String type = json.path("schema").asInt() == EventCodec.SCHEMA
                    ? json.path("type").asText()
                    : "";
            Marker marker = switch (type) {
                case "Purged" -> Json.MAPPER.treeToValue(json.path("data"), Purged.class);
                case "Installation" -> Json.MAPPER.treeToValue(json.path("data"), Installation.class);
                case "Snapshot" -> snapshot(json.path("data"));
                default -> null;
            };
            Completeness.check(marker);
            return Optional.ofNullable(marker)
                    .filter(read -> !(read instanceof Snapshot snapshot)
                            || snapshot.journal().name().equals(key));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Snapshot snapshot(JsonNode data) throws IOException {
        try {
            return Json.STRICT.treeToValue(data, Snapshot.class);
        } catch (UnrecognizedPropertyException e) {
            Snapshot partial = Json.MAPPER.treeToValue(data, Snapshot.class);
            Completeness.check(partial);
            return new Snapshot(partial.journal().asIncomplete());
        }
    }
}
