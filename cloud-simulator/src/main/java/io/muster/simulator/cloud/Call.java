package io.muster.simulator.cloud;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.http.Query;
import io.muster.simulator.http.Request;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request at the moment when the cloud acts on it.
 *
 * @param buildFailure the message with which a fault wants this call's build to fail
 */
public record Call(
        Request request,
        Map<String, String> variables,
        Instant now,
        @Nullable String buildFailure) {
    public String variable(String name) {
        return requireNonNull(variables.get(name), name);
    }

    public String id() {
        return variable("id");
    }

    public Query query() {
        return request.query();
    }

    public JsonNode json() {
        return request.json();
    }
}
