package io.muster.simulator.maas;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.maas.Routes.Signed;
import io.muster.simulator.maas.control.MaasSettings;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What can only be read: the user, the site's settings, images, zones, pools, tags, subnets, VLANs and events. */
record CatalogApi(Nodes nodes, Images images, Settings settings) {
    private static final List<String> LEVELS = List.of("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL");
    private static final DateTimeFormatter CREATED = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM. yyyy HH:mm:ss", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final int MOST_EVENTS = 1000;

    void register(Routes routes) {
        routes.add("whoami", "GET users whoami", CatalogApi::whoami);
        routes.add("listImages", "GET boot-resources", request -> Reply.ok(images.views()));
        routes.add("listZones", "GET zones", request -> names("zones", node -> Stream.of(node.zone)));
        routes.add("listPools", "GET resourcepools", request -> names("resourcepool", node -> Stream.of(node.pool)));
        routes.add("listTags", "GET tags", request -> names("tags", node -> node.tags.stream()));
        routes.add(
                "listSubnets",
                "GET subnets",
                request -> Reply.ok(
                        Fabrics.SUBNETS.stream().map(NetworkViews::subnet).toList()));
        routes.add(
                "listFabrics",
                "GET fabrics",
                request -> Reply.ok(Fabrics.VLANS.stream()
                        .map(Fabrics.Vlan::fabric)
                        .distinct()
                        .map(NetworkViews::fabric)
                        .toList()));
        routes.add(
                "listVlans",
                "GET fabrics/{fabric}/vlans",
                request -> Reply.ok(Fabrics.VLANS.stream()
                        .filter(vlan -> request.names("fabric", vlan.fabric()))
                        .map(NetworkViews::vlan)
                        .toList()));
        routes.add("listAddresses", "GET subnets/{subnet} ip_addresses", this::addresses);
        routes.add("getConfig", "GET maas get_config", this::config);
        routes.add("queryEvents", "GET events query", this::events);
    }

    private static Reply whoami(Signed request) {
        return Reply.ok(Json.object()
                .put("username", request.user().name())
                .put("email", "")
                .put("is_local", true)
                .put("is_superuser", request.user().isAdministrator())
                .put("resource_uri", Routes.uri("users/" + request.user().name())));
    }

    private Reply config(Signed request) {
        String name = request.form().required("name");
        if (!MaasSettings.SITE_CONFIG.allowed().test(List.of(name))) {
            throw Form.invalid(name, name + " is not a valid config setting.");
        }
        return Reply.ok(settings.get(MaasSettings.SITE_CONFIG).contains(name));
    }

    private Reply addresses(Signed request) {
        return Reply.ok(nodes.all()
                .flatMap(node -> node.links()
                        .filter(link -> link.address() != null
                                && link.subnet() != null
                                && request.names("subnet", link.subnet()))
                        .map(link -> Json.object(
                                        "node_summary", Map.of("system_id", node.systemId, "hostname", node.hostname))
                                .put("ip", link.address())
                                .put("alloc_type", link.mode().equals("static") ? 1 : 0)))
                .toList());
    }

    private Reply names(String collection, Function<Node, Stream<String>> names) {
        return Reply.ok(nodes.all()
                .flatMap(names)
                .distinct()
                .map(name -> Views.named(collection, name))
                .toList());
    }

    private Reply events(Signed request) {
        long limit = request.form().number("limit").orElse(100L);
        String level = request.form().text("level").orElse("INFO");
        if (limit > MOST_EVENTS) {
            throw new Refusal(400, "Requested number of events " + limit + " is greater than limit: " + MOST_EVENTS);
        } else if (!LEVELS.contains(level)) {
            throw new Refusal(400, "Unrecognised log level: " + level);
        }
        List<String> ids = request.form().values().all("id");
        List<ObjectNode> events = nodes.all()
                .filter(node -> request.user().mayUse(node) && (ids.isEmpty() || ids.contains(node.systemId)))
                .flatMap(node -> node.events.stream()
                        .filter(event -> LEVELS.indexOf(event.level()) >= LEVELS.indexOf(level))
                        .map(event -> event(node, event)))
                .sorted(Comparator.comparingLong(event -> -event.path("id").asLong()))
                .limit(Math.max(1, limit))
                .toList();
        return Reply.ok(Json.object("events", events).put("count", events.size()));
    }

    private static ObjectNode event(Node node, Node.Event event) {
        return Json.object()
                .put("id", event.id())
                .put("node", node.systemId)
                .put("hostname", node.hostname)
                .put("level", event.level())
                .put("created", CREATED.format(event.created()))
                .put("type", event.type())
                .put("description", event.description());
    }
}
