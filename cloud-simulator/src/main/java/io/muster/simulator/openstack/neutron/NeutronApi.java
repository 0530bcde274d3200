package io.muster.simulator.openstack.neutron;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import io.muster.simulator.openstack.common.Errors;
import io.muster.simulator.openstack.common.Links;
import io.muster.simulator.openstack.common.Paging;
import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.common.Service;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.openstack.keystone.Tokens;
import io.muster.simulator.store.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Networks, subnets and security groups to read; ports and floating IPs to make. */
public final class NeutronApi {
    public static final String ROOT = "/networking";

    private static final int MAX_TEXT = 255;
    private static final Set<String> PORT_ATTRIBUTES =
            Set.of("network_id", "name", "description", "security_groups", "fixed_ips", "admin_state_up");

    private final Site site;
    private final Tokens tokens;
    private final Networks networks;
    private final NeutronViews views;
    private final Service neutron;

    public NeutronApi(Router<Operation> router, Site site, Tokens tokens, Networks networks) {
        this.site = site;
        this.tokens = tokens;
        this.networks = networks;
        views = new NeutronViews(networks);
        neutron = new Service(router, site, "neutron", ROOT, Errors::neutron);
    }

    public void register() {
        ObjectNode version = Json.object()
                .put("id", "v2.0")
                .put("status", "CURRENT")
                .set("links", Links.self(neutron.url() + "/v2.0/"));
        neutron.on("versions", "GET /", call -> Reply.ok(Json.object("versions", List.of(version))));
        readOnly("Network", "network", () -> networks.all().map(views::network));
        readOnly("Subnet", "subnet", () -> networks.all().map(views::subnet));
        readOnly(
                "SecurityGroup",
                "security_group",
                () -> Stream.of(SecurityGroup.values()).map(views::securityGroup));
        read("listPorts", "/ports", this::listPorts);
        read("showPort", "/ports/{id}", call -> Reply.ok(Json.object("port", views.port(networks.port(call.id())))));
        write("createPort", "POST /v2.0/ports", "create_port", this::createPort);
        write("updatePort", "PUT /v2.0/ports/{id}", "update_port", this::updatePort);
        write("deletePort", "DELETE /v2.0/ports/{id}", "delete_port", call -> {
            networks.deletePort(call.id());
            return Reply.empty(204);
        });
        read("listFloatingIps", "/floatingips", this::listFloatingIps);
        read("showFloatingIp", "/floatingips/{id}", call -> floatingIp(200, networks.floatingIp(call.id())));
        write("createFloatingIp", "POST /v2.0/floatingips", "create_floatingip", this::createFloatingIp);
        write("updateFloatingIp", "PUT /v2.0/floatingips/{id}", "update_floatingip", this::updateFloatingIp);
        write("deleteFloatingIp", "DELETE /v2.0/floatingips/{id}", "delete_floatingip", call -> {
            networks.floatingIps.remove(networks.floatingIp(call.id()).id());
            return Reply.empty(204);
        });
        read("showQuota", "/quotas/{id}/details", this::quota);
        read("showQuota", "/quotas/{id}/details.json", this::quota);
    }

    private void read(String operation, String path, Function<Call, Reply> handler) {
        neutron.on(operation, "GET /v2.0" + path, call -> {
            tokens.authenticate(call);
            return handler.apply(call);
        });
    }

    private void write(String operation, String route, String rule, Function<Call, Reply> handler) {
        neutron.on(operation, route, call -> {
            tokens.authenticate(call)
                    .checkMayWrite(
                            () -> new Refusal(403, "PolicyNotAuthorized", "rule:" + rule + " is disallowed by policy"));
            return handler.apply(call);
        });
    }

    private void readOnly(String kind, String member, Supplier<Stream<ObjectNode>> rows) {
        String path = "/" + member.replace('_', '-') + "s";
        read(
                "list" + kind + "s",
                path,
                call -> NeutronLists.reply(
                        site,
                        call,
                        member + "s",
                        Paging.afterMarker(rows.get().toList(), call, marker -> Networks.notFound(kind, marker))));
        read(
                "show" + kind,
                path + "/{id}",
                call -> rows.get()
                        .filter(row -> row.path("id").asText().equals(call.id()))
                        .findFirst()
                        .map(row -> Reply.ok(Json.object(member, row)))
                        .orElseThrow(() -> Networks.notFound(kind, call.id())));
    }

    private Reply listPorts(Call call) {
        var indexes = Map.of("device_id", networks.portsByServer, "name", networks.portsByName);
        return NeutronLists.reply(
                site,
                call,
                "ports",
                NeutronLists.candidates(call, networks.ports, indexes, "Port").map(views::port));
    }

    private Reply createPort(Call call) {
        JsonNode given = body(call, "port", PORT_ATTRIBUTES);
        String networkId = required(given, "network_id");
        for (String subnetId : given.path("fixed_ips").findValuesAsText("subnet_id")) {
            if (!subnetId.equals(networks.network(networkId).subnetId())) {
                throw Networks.notFound("Subnet", subnetId);
            }
        }
        List<SecurityGroup> groups = securityGroups(given, List.of(SecurityGroup.DEFAULT));
        Port port = networks.createPort(
                networkId,
                given.path("name").asText(""),
                given.path("description").asText(""),
                groups,
                null);
        return Reply.json(201, Json.object("port", views.port(port)));
    }

    private Reply updatePort(Call call) {
        JsonNode given = body(call, "port", Set.of("description", "security_groups"));
        Port port = networks.port(call.id());
        Port edited = port.edited(
                given.path("description").asText(port.description()), securityGroups(given, port.securityGroups()));
        return Reply.ok(Json.object("port", views.port(networks.ports.put(port.id(), edited))));
    }

    private static List<SecurityGroup> securityGroups(JsonNode given, List<SecurityGroup> otherwise) {
        return given.has("security_groups")
                ? Json.strings(given.path("security_groups")).stream()
                        .map(NeutronApi::securityGroup)
                        .toList()
                : otherwise;
    }

    private static SecurityGroup securityGroup(String id) {
        return SecurityGroup.find(id)
                .filter(group -> group.id().equals(id))
                .orElseThrow(
                        () -> new Refusal(404, "SecurityGroupNotFound", "Security group " + id + " does not exist"));
    }

    private Reply listFloatingIps(Call call) {
        var indexes = Map.of("port_id", networks.floatingIpsByPort, "description", networks.floatingIpsByDescription);
        return NeutronLists.reply(
                site,
                call,
                "floatingips",
                NeutronLists.candidates(call, networks.floatingIps, indexes, "FloatingIP")
                        .map(views::floatingIp));
    }

    private Reply createFloatingIp(Call call) {
        JsonNode given =
                body(call, "floatingip", Set.of("floating_network_id", "port_id", "description", "fixed_ip_address"));
        checkTarget(given);
        return floatingIp(
                201,
                networks.createFloatingIp(
                        required(given, "floating_network_id"),
                        given.path("description").asText(""),
                        Json.text(given, "port_id")));
    }

    private Reply updateFloatingIp(Call call) {
        JsonNode given = body(call, "floatingip", Set.of("port_id", "description", "fixed_ip_address"));
        checkTarget(given);
        FloatingIp ip = networks.floatingIp(call.id());
        return floatingIp(
                200,
                networks.save(new FloatingIp(
                        ip.id(),
                        ip.networkId(),
                        ip.address(),
                        given.path("description").asText(ip.description()),
                        given.has("port_id") ? Json.text(given, "port_id") : ip.portId())));
    }

    private void checkTarget(JsonNode given) {
        if (given.hasNonNull("port_id")) {
            networks.checkTarget(given.path("port_id").asText(), Json.text(given, "fixed_ip_address"));
        }
    }

    private Reply floatingIp(int status, FloatingIp ip) {
        return Reply.json(status, Json.object("floatingip", views.floatingIp(ip)));
    }

    private Reply quota(Call call) {
        if (!call.id().equals(Project.ID)) {
            throw new Refusal(
                    403,
                    "AdminRequired",
                    "User does not have admin privileges: Only admin is authorized to access quotas for another tenant.");
        }
        return Reply.ok(Json.object(
                "quota",
                Map.of(
                        "port", usage(OpenStackSettings.PORTS, networks.ports),
                        "floatingip", usage(OpenStackSettings.FLOATING_IPS, networks.floatingIps))));
    }

    private ObjectNode usage(Setting<Integer> quota, Table<?> used) {
        return Json.object()
                .put("limit", site.settings().get(quota))
                .put("used", used.size())
                .put("reserved", 0);
    }

    private static JsonNode body(Call call, String member, Set<String> attributes) {
        JsonNode given = call.json().path(member);
        if (!given.isObject()) {
            throw new Refusal(400, "Unable to find '" + member + "' in request body");
        }
        for (Map.Entry<String, JsonNode> attribute : given.properties()) {
            if (!attributes.contains(attribute.getKey())) {
                throw new Refusal(400, "Unrecognized attribute(s) '" + attribute.getKey() + "'");
            }
            String text = attribute.getValue().asText();
            if (text.length() > MAX_TEXT) {
                throw new Refusal(
                        400,
                        "Invalid input for %s. Reason: '%s' exceeds maximum length of %d."
                                .formatted(attribute.getKey(), text, MAX_TEXT));
            }
        }
        return given;
    }

    private static String required(JsonNode given, String attribute) {
        String value = Json.text(given, attribute);
        if (value == null) {
            throw new Refusal(400, "Failed to parse request. Required attribute '" + attribute + "' not specified");
        }
        return value;
    }
}
