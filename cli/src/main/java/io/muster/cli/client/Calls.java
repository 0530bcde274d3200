package io.muster.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.api.Receipt;
import io.muster.core.json.Json;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ways in which a route is called: which calls are repeated, and under which idempotency key. */
record Calls(Http http, CallRetry retry, Supplier<String> ids) {
    Receipts write(String method, Query query, byte @Nullable [] body) {
        return receipts(retry.write(keyed(method, query, body)));
    }

    Receipts writeCumulative(Query query, byte[] body) {
        return receipts(retry.writeCumulative(keyed("POST", query, body)));
    }

    /** A call that has the same idempotency key however often it is made. */
    Supplier<JsonNode> keyed(String method, Query query, byte @Nullable [] body) {
        String key = ids.get();
        return () -> http.write(method, query.text(), key, body);
    }

    JsonNode get(String path) {
        return retry.read(() -> http.get(path));
    }

    JsonNode getFromCloud(String path) {
        return retry.read(() -> http.getFromCloud(path));
    }

    <T> Lists<T> lists(String field, Class<T> type) {
        return new Lists<>(http, this::get, field, type);
    }

    /** As {@link #lists}, but no call is repeated. */
    <T> Lists<T> listsOnce(String field, Class<T> type) {
        return new Lists<>(http, http::get, field, type);
    }

    static byte[] body(Record value) {
        return Json.write(value).getBytes(UTF_8);
    }

    private Receipts receipts(JsonNode reply) {
        return new Receipts(
                ServerReply.values(lists("machines", Receipt.class).in(reply)),
                reply.has("pools")
                        ? ServerReply.values(lists("pools", Receipt.class).in(reply))
                        : List.of());
    }
}
