package io.muster.clouds.openstack;

import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a list a page at a time. It starts over if the item that marks a page is deleted meanwhile, so an item can come twice. */
final class Pager<T extends Api.Item> {
    /** Nova allows 1,000, which it can take longer to render than a call may last. */
    private static final int PAGE_SIZE = 250;

    private static final int MAX_PAGES = 2000;
    private static final int MAX_RESTARTS = 2;

    private final Api api;
    private final Operation operation;
    private final Url url;
    private final Class<? extends Api.Page<T>> type;
    private final Set<String> markers = new HashSet<>();
    private @Nullable String marker;
    private int restarts;
    private boolean ended;

    Pager(Api api, Operation operation, Url url, Class<? extends Api.Page<T>> type) {
        this.api = api;
        this.operation = operation;
        this.url = url;
        this.type = type;
    }

    boolean hasNext() {
        return !ended;
    }

    List<T> next() {
        Api.Page<T> page = read();
        ended = page.items().isEmpty() || !page.hasNext();
        if (!ended) {
            marker = page.items().get(page.items().size() - 1).id();
            if (!markers.add(marker) || markers.size() == MAX_PAGES) {
                throw endless();
            }
        }
        return page.items();
    }

    /** By id, those of the items that the first pages have. It gives up once reading the rest one by one takes fewer calls than it has spent. */
    Map<String, T> findAll(Set<String> ids) {
        Map<String, T> found = new HashMap<>();
        for (int calls = 0; hasNext() && ids.size() - found.size() > calls; calls++) {
            next().stream().filter(item -> ids.contains(item.id())).forEach(item -> found.put(item.id(), item));
        }
        return found;
    }

    private Api.Page<T> read() {
        try {
            return api.get(operation, url.query("limit", PAGE_SIZE).query("marker", marker), type);
        } catch (CloudException e) {
            if (marker == null || !e.error().message().contains(marker)) {
                throw e;
            }
            if (restarts++ == MAX_RESTARTS) {
                throw endless();
            }
            markers.clear();
            marker = null;
            return read();
        }
    }

    private CloudException endless() {
        return CloudException.of(Finding.MALFORMED_REPLY, operation, "The pages of " + url + " came to no end");
    }
}
