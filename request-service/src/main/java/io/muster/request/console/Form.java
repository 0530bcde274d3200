package io.muster.request.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.Problem;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A posted form. It is read here because the server's own reader cuts a field at 2 KiB, and a pasted error is longer. */
record Form(Map<String, List<String>> fields) {
    static Form read(byte @Nullable [] body) {
        try {
            return new Form(new QueryStringDecoder(body == null ? "" : new String(body, UTF_8), false).parameters());
        } catch (IllegalArgumentException e) {
            throw Problem.Kind.BAD_REQUEST.exception("The form is not URL-encoded.");
        }
    }

    /** Empty if it is absent. */
    String text(String name) {
        return fields.getOrDefault(name, List.of()).stream().findFirst().orElse("");
    }

    @Override
    public String toString() {
        return "(a form, which may hold a token)";
    }
}
