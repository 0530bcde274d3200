package io.muster.simulator.openstack.neutron;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Query;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.openstack.common.Paging;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Neutron's lists, which filter on any attribute and can be cut down to some {@code fields}. */
final class NeutronLists {
    private static final Set<String> NOT_FILTERS =
            Set.of("limit", "marker", "fields", "sort_key", "sort_dir", "page_reverse");

    private NeutronLists() {}

    static Reply reply(Site site, Call call, String collection, Stream<ObjectNode> rows) {
        Query query = call.query();
        ObjectNode body = Paging.page(
                site,
                call,
                collection,
                rows.filter(row -> query.names().stream()
                        .allMatch(name -> NOT_FILTERS.contains(name) || passes(row, name, query.all(name)))));
        if (!query.all("fields").isEmpty()) {
            body.path(collection).forEach(row -> ((ObjectNode) row).retain(query.all("fields")));
        }
        return Reply.ok(body);
    }

    /** The rows that may pass: from an index if the query gives one value for an indexed attribute. */
    static <T> Stream<T> candidates(Call call, Table<T> table, Map<String, Index<String, T>> indexes, String kind) {
        long start = Paging.start(table, call, marker -> Networks.notFound(kind, marker));
        for (Map.Entry<String, Index<String, T>> index : indexes.entrySet()) {
            List<String> values = call.query().all(index.getKey());
            if (values.size() == 1 && !values.get(0).isEmpty()) {
                return index.getValue().newestFirst(values.get(0), start);
            }
        }
        return table.newestFirst(start);
    }

    private static boolean passes(ObjectNode row, String name, List<String> wanted) {
        JsonNode actual = row.path(name);
        if (actual.isMissingNode()) {
            throw new Refusal(400, "['" + name + "'] is invalid attribute for filtering");
        }
        if (name.equals("fixed_ips")) {
            return wanted.stream()
                    .map(pair -> pair.split("=", 2))
                    .allMatch(pair -> actual.path(0).path(pair[0]).asText().equals(pair[pair.length - 1]));
        }
        return wanted.stream()
                .anyMatch(value ->
                        actual.isBoolean() ? value.equalsIgnoreCase(actual.asText()) : value.equals(actual.asText("")));
    }
}
