package io.muster.simulator.azure.arm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Reply;

/** A request that Resource Manager or a provider turns down. */
public final class ArmError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final ObjectNode error = Json.object();
    private long retryAfterSeconds;

    public ArmError(int status, String code, String message) {
        super(message, null, false, false);
        this.status = status;
        error.put("code", code).put("message", message);
    }

    public static ArmError invalid(String message) {
        return new ArmError(400, "InvalidParameter", message);
    }

    public ArmError withDetail(String code, String message) {
        error.withArrayProperty("details").addObject().put("code", code).put("message", message);
        return this;
    }

    public ArmError retryAfter(long seconds) {
        retryAfterSeconds = seconds;
        return this;
    }

    public Reply reply() {
        Reply reply = Reply.json(status, Json.object("error", error));
        return retryAfterSeconds == 0 ? reply : reply.withHeader("Retry-After", Long.toString(retryAfterSeconds));
    }
}
