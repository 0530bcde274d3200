package io.muster.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.text.Batches;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads the lists in the server's answers, page by page. {@code field} names the list, and {@code get} fetches a page. */
record Lists<T>(Http http, Function<String, JsonNode> get, String field, Class<T> type) {
    private static final String LARGEST_PAGE = "1000";
    private static final int MAX_PAGES = 10_000;

    /** Fifty of the longest names fit in the server's request line of 4 KiB. */
    private static final int NAMES_PER_CALL = 50;

    List<ServerReply<T>> all(Query query) {
        return atLeast(query, Integer.MAX_VALUE);
    }

    List<ServerReply<T>> selected(Query route, Selection selection) {
        Query query = route.with("fleet", selection.fleets())
                .with("label", selection.labels())
                .with("pool", selection.pools());
        List<String> names = selection.names().stream().distinct().sorted().toList();
        if (names.isEmpty()) {
            return all(query);
        }
        List<ServerReply<T>> items = new ArrayList<>();
        for (List<String> some : Batches.of(names, NAMES_PER_CALL)) {
            items.addAll(all(query.with("name", some)));
        }
        return items;
    }

    /** From as few pages as hold {@code enough}. */
    List<ServerReply<T>> atLeast(Query query, int enough) {
        List<ServerReply<T>> all = new ArrayList<>();
        String cursor = null;
        for (int pages = 0; pages < MAX_PAGES; pages++) {
            JsonNode page = get.apply(query.with("cursor", cursor).text());
            all.addAll(in(page));
            String next = page.path("next").asText("");
            if (next.isEmpty() || all.size() >= enough) {
                return all;
            }
            if (next.equals(cursor)) {
                break;
            }
            cursor = next;
        }
        throw http.notMuster("its pages do not end");
    }

    List<ServerReply<T>> in(JsonNode reply) {
        if (!reply.path(field).isArray()) {
            throw http.notMuster("its answer lists no " + field);
        }
        return reply.path(field)
                .valueStream()
                .map(item -> new ServerReply<>(item, type))
                .toList();
    }

    /** A list's route, asking for the largest pages. */
    static Query paged(String path) {
        return new Query(path).with("limit", LARGEST_PAGE);
    }
}
