package io.muster.simulator.http;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A reply. The body is rendered when it is sent, so that a long list is not written under a cloud's lock. */
public record Reply(int status, Map<String, String> headers, Supplier<String> body) {
    public static Reply json(int status, Object body) {
        return new Reply(status, Map.of("Content-Type", "application/json"), () -> Json.write(body));
    }

    public static Reply ok(Object body) {
        return json(200, body);
    }

    public static Reply text(int status, String contentType, String body) {
        return new Reply(status, Map.of("Content-Type", contentType), () -> body);
    }

    public static Reply empty(int status) {
        return new Reply(status, Map.of(), () -> "");
    }

    public Reply withHeader(String name, String value) {
        Map<String, String> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        changed.putAll(headers);
        changed.put(name, value);
        return new Reply(status, changed, body);
    }
}
