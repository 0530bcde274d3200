package io.muster.core.event;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the log.
 *
 * @param sequence counts from 1 for each name and writer, across uids
 * @param at the writer's clock; the log's order, not this, says what came first
 */
public record Event(String name, String uid, long sequence, Instant at, Fact fact) {
    public Writer writer() {
        return fact.writer();
    }

    /** Null unless it was asked for. */
    public @Nullable Cause cause() {
        return fact instanceof Wish wish ? wish.cause() : fact instanceof PoolFact ofPool ? ofPool.cause() : null;
    }

    public String type() {
        return fact.getClass().getSimpleName();
    }

    @JsonValue
    JsonNode toJson() {
        return EventCodec.toTree(this);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Event fromJson(JsonNode json) throws IOException {
        return EventCodec.fromTree(json);
    }
}
