package io.muster.simulator.openstack.common;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Query;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.store.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lists in pages, by {@code limit} and {@code marker}. */
public final class Paging {
    private Paging() {}

    /** The size of the page to give: what was asked for, unless the cloud's own limit is lower. */
    public static int limit(Site site, Call call) {
        int most = site.settings().get(OpenStackSettings.PAGE_SIZE);
        String asked = call.query().get("limit").orElse("0");
        if (!asked.matches("\\d{1,9}")) {
            throw new Refusal(400, "limit param must be an integer");
        }
        int limit = Integer.parseInt(asked);
        return limit == 0 ? most : Math.min(limit, most);
    }

    /** The position in the table that the page starts below. */
    public static long start(Table<?> table, Call call, Function<String, Refusal> unknownMarker) {
        return call.query()
                .get("marker")
                .map(marker -> table.position(marker).orElseThrow(() -> unknownMarker.apply(marker)))
                .orElse(Long.MAX_VALUE);
    }

    /** The rows that follow the marker, for a short list that is in no table. */
    public static Stream<ObjectNode> afterMarker(
            List<ObjectNode> rows, Call call, Function<String, Refusal> unknownMarker) {
        List<String> ids = rows.stream().map(row -> row.path("id").asText()).toList();
        Optional<String> marker = call.query().get("marker");
        if (marker.isPresent() && !ids.contains(marker.get())) {
            throw unknownMarker.apply(marker.get());
        }
        return rows.stream().skip(marker.map(ids::indexOf).orElse(-1) + 1L);
    }

    /** One page of the rows. A full page links to the next even if nothing follows. */
    public static ObjectNode page(Site site, Call call, String collection, Stream<ObjectNode> rows) {
        int limit = limit(site, call);
        ObjectNode body = Json.object();
        ArrayNode page = body.putArray(collection);
        rows.limit(limit).forEach(page::add);
        if (page.size() == limit) {
            Query next =
                    call.query().with("marker", page.get(limit - 1).path("id").asText());
            body.putArray(collection + "_links")
                    .add(Links.link("next", site.url() + call.request().path() + "?" + next.encoded()));
        }
        return body;
    }
}
