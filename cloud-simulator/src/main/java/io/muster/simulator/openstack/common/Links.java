package io.muster.simulator.openstack.common;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;

/** The {@code links} that OpenStack's resources carry. */
public final class Links {
    private Links() {}

    public static ObjectNode link(String relation, String href) {
        return Json.object().put("rel", relation).put("href", href);
    }

    public static ArrayNode self(String href) {
        return Json.MAPPER.createArrayNode().add(link("self", href));
    }

    public static ArrayNode bookmark(String href) {
        return Json.MAPPER.createArrayNode().add(link("bookmark", href));
    }

    /** A link with the API's version in it, and a bookmark without. */
    public static ArrayNode of(String serviceUrl, String version, String path) {
        return self(serviceUrl + version + path).addAll(bookmark(serviceUrl + path));
    }
}
