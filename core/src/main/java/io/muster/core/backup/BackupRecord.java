package io.muster.core.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.json.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;

/** One record of a topic. The records of one key are all in one {@code partition}, in their order. */
public record BackupRecord(
        String topic, int partition, Instant at, String key, String value, Map<String, String> headers) {

    /** An offset of the former {@code muster.requests} would make the new one's records look as if they had been obeyed. */
    public BackupRecord withoutRequestOffset() {
        try {
            JsonNode event = Json.MAPPER.readTree(value);
            return event.at("/data/cause") instanceof ObjectNode cause && cause.remove("requestOffset") != null
                    ? new BackupRecord(topic, partition, at, key, Json.write(event), headers)
                    : this;
        } catch (IOException noEvent) {
            return this;
        }
    }
}
