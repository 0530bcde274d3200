package io.muster.simulator.openstack.glance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Query;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import io.muster.simulator.openstack.common.Errors;
import io.muster.simulator.openstack.common.Links;
import io.muster.simulator.openstack.common.Paging;
import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.common.Schema;
import io.muster.simulator.openstack.common.Service;
import io.muster.simulator.openstack.common.Times;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.keystone.Tokens;
import io.muster.simulator.openstack.keystone.User;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lists, shows, creates, uploads and deletes images. */
public final class GlanceApi {
    public static final String ROOT = "/image";

    private static final int DEFAULT_PAGE_SIZE = 25;
    private static final Set<String> NOT_FILTERS =
            Set.of("limit", "marker", "sort", "sort_key", "sort_dir", "member_status");

    private final Site site;
    private final Tokens tokens;
    private final Images images;
    private final Service glance;

    public GlanceApi(Router<Operation> router, Site site, Tokens tokens, Images images) {
        this.site = site;
        this.tokens = tokens;
        this.images = images;
        glance = new Service(router, site, "glance", ROOT, Errors::glance);
    }

    public void register() {
        ObjectNode version = Json.object()
                .put("id", "v2.15")
                .put("status", "CURRENT")
                .set("links", Links.self(glance.url() + "/v2/"));
        glance.on("versions", "GET /", call -> Reply.json(300, Json.object("versions", List.of(version))));
        glance.on("listImages", "GET /v2/images", guarded(this::list));
        glance.on("showImage", "GET /v2/images/{id}", guarded(call -> Reply.ok(view(images.get(call.id())))));
        glance.on("createImage", "POST /v2/images", guarded(this::create));
        glance.on("uploadImage", "PUT /v2/images/{id}/file", guarded(this::upload));
        glance.on("deleteImage", "DELETE /v2/images/{id}", guarded(call -> {
            images.delete(call.id());
            return Reply.empty(204).withHeader("Content-Type", "text/html; charset=UTF-8");
        }));
    }

    private Function<Call, Reply> guarded(Function<Call, Reply> handler) {
        return call -> {
            User user = tokens.authenticate(call);
            if (!call.request().method().equals("GET")) {
                user.checkMayWrite(() -> new Refusal(403, "You are not authorized to complete this action."));
            }
            return handler.apply(call);
        };
    }

    private Reply list(Call call) {
        Query query = call.query();
        int limit = query.get("limit").isPresent()
                ? Paging.limit(site, call)
                : Math.min(DEFAULT_PAGE_SIZE, Paging.limit(site, call));
        List<ObjectNode> page = Paging.afterMarker(
                        sorted(query), call, marker -> new Refusal(400, "No image found with ID " + marker))
                .filter(image -> query.names().stream().allMatch(name -> passes(image, name, query)))
                .limit(limit)
                .toList();
        ObjectNode body = Json.object("images", page).put("first", "/v2/images").put("schema", "/v2/schemas/images");
        if (page.size() == limit) {
            // Unlike the other services, Glance links relative to its own endpoint.
            body.put(
                    "next",
                    "/v2/images?"
                            + query.with(
                                            "marker",
                                            page.get(limit - 1).path("id").asText())
                                    .encoded());
        }
        return Reply.ok(body);
    }

    private List<ObjectNode> sorted(Query query) {
        String order = query.get("sort")
                .orElse(query.get("sort_key").orElse("created_at") + ":"
                        + query.get("sort_dir").orElse("desc"));
        String[] keyAndDirection = order.split("[:,]", -1);
        List<ObjectNode> sorted = new ArrayList<>(images.all()
                .filter(image -> isListed(image, query))
                .map(GlanceApi::view)
                .toList());
        sorted.sort(Comparator.comparing(image -> image.path(keyAndDirection[0]).asText()));
        if (keyAndDirection.length == 1 || !keyAndDirection[1].equals("asc")) {
            Collections.reverse(sorted);
        }
        return sorted;
    }

    private static boolean isListed(Image image, Query query) {
        if (image.listing() == null) {
            return true;
        }
        return switch (image.listing()) {
            case HIDDEN -> query.get("os_hidden").isPresent();
            case COMMUNITY -> query.get("visibility").isPresent();
            case NOT_ACCEPTED ->
                query.get("member_status")
                        .filter(status -> !status.equals("accepted"))
                        .isPresent();
        };
    }

    /** All before a value's first colon is an operator. */
    private static Stream<String> choices(String value) {
        String[] parts = value.split(":", 2);
        if (parts.length == 1) {
            return Stream.of(value);
        }
        return switch (parts[0]) {
            case "eq" -> Stream.of(parts[1]);
            case "in" -> Stream.of(parts[1].split(",", -1));
            default -> throw new Refusal(400, "Unable to filter by unknown operator '" + parts[0] + "'.");
        };
    }

    /** A name that Glance does not know is taken for a custom property, which no image here has. */
    private static boolean passes(ObjectNode image, String name, Query query) {
        String wanted = query.get(name).orElse("");
        if (NOT_FILTERS.contains(name) || (name.equals("visibility") && wanted.equals("all"))) {
            return true;
        }
        JsonNode actual = image.path(name);
        Stream<String> choices = choices(wanted);
        return actual.isValueNode()
                && choices.anyMatch(choice ->
                        actual.isBoolean() ? choice.equalsIgnoreCase(actual.asText()) : choice.equals(actual.asText()));
    }

    private Reply create(Call call) {
        JsonNode given = call.json();
        Schema.openObject(Map.of(
                        "id",
                        Schema.uuid(),
                        "name",
                        Schema.string(0, 255).orNull(),
                        "min_ram",
                        Schema.integer(0),
                        "min_disk",
                        Schema.integer(0)))
                .check("image", given);
        String id = given.path("id").asText(site.newUuid());
        if (images.find(id).isPresent()) {
            throw new Refusal(409, "Image with identifier " + id + " already exists!");
        }
        Image image = new Image(
                id,
                given.path("name").asText(""),
                false,
                given.path("min_ram").asInt(),
                given.path("min_disk").asInt(),
                call.now());
        return Reply.json(201, view(images.put(image))).withHeader("Location", glance.url() + "/v2/images/" + id);
    }

    private Reply upload(Call call) {
        Image image = images.get(call.id());
        if (image.active()) {
            throw new Refusal(409, "Image status transition from active to saving is not allowed");
        }
        images.put(new Image(image.id(), image.name(), true, image.minRamMb(), image.minDiskGb(), image.created()));
        return Reply.empty(204);
    }

    private static ObjectNode view(Image image) {
        return Json.object()
                .put("id", image.id())
                .put("name", image.name())
                .put("status", image.status())
                .put("visibility", image.visibility())
                .put("owner", image.visibility().equals("public") ? Project.ID : "another-project")
                .put("protected", false)
                .put("os_hidden", image.listing() == OpenStackAct.Listing.HIDDEN)
                .put("disk_format", "raw")
                .put("container_format", "bare")
                .put("min_ram", image.minRamMb())
                .put("min_disk", image.minDiskGb())
                .put("created_at", Times.seconds(image.created()))
                .put("updated_at", Times.seconds(image.created()))
                .put("self", "/v2/images/" + image.id())
                .put("file", "/v2/images/" + image.id() + "/file")
                .put("schema", "/v2/schemas/image")
                .set("tags", Json.MAPPER.createArrayNode());
    }
}
