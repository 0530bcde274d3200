package io.muster.simulator.openstack.nova;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import io.muster.simulator.openstack.cinder.Volume;
import io.muster.simulator.openstack.cinder.Volumes;
import io.muster.simulator.openstack.common.Links;
import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.common.Times;
import io.muster.simulator.openstack.keystone.User;
import io.muster.simulator.openstack.neutron.Networks;
import io.muster.simulator.openstack.neutron.Port;
import io.muster.simulator.openstack.neutron.SecurityGroup;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A server as Nova shows it, at each microversion. */
final class ServerViews {
    private static final String USER_ID = User.DEMO.id();

    private final String url;
    private final Networks networks;
    private final Volumes volumes;

    ServerViews(String url, Networks networks, Volumes volumes) {
        this.url = url;
        this.networks = networks;
        this.volumes = volumes;
    }

    static String vmState(Server server) {
        return switch (server.state().status()) {
            case Server.BUILD -> "building";
            case "SHUTOFF" -> "stopped";
            case "REBOOT", "HARD_REBOOT", "REBUILD", "MIGRATING", "RESIZE", "PASSWORD" -> "active";
            default -> server.state().status().toLowerCase(Locale.ROOT);
        };
    }

    ObjectNode accepted(Server server, String adminPassword) {
        ObjectNode view = summary(server).put("OS-DCF:diskConfig", "MANUAL").put("adminPass", adminPassword);
        view.remove("name");
        return view.set("security_groups", securityGroups(server.order().securityGroups().stream()));
    }

    ObjectNode summary(Server server) {
        return Json.object()
                .put("id", server.id())
                .put("name", server.order().name())
                .set("links", Links.of(url, NovaRoutes.VERSION, "/servers/" + server.id()));
    }

    /** A real Nova leaves the fault of a server that no host took out of its lists; only a show has it. */
    ObjectNode listed(Server server, int version) {
        ObjectNode view = detail(server, version);
        return view.at("/fault/message").asText().startsWith(Lifecycle.NO_VALID_HOST.strip())
                ? view.without("fault")
                : view;
    }

    ObjectNode shown(Server server, int version) {
        ObjectNode view = detail(server, version);
        if (version >= Since.SERVER_GROUPS_SHOWN) {
            view.putArray("server_groups");
        }
        return view;
    }

    private ObjectNode detail(Server server, int version) {
        Order order = server.order();
        ObjectNode view = summary(server)
                .put("tenant_id", Project.ID)
                .put("user_id", USER_ID)
                .put("created", Times.seconds(server.created()))
                .put("accessIPv4", "")
                .put("accessIPv6", "")
                .put("OS-DCF:diskConfig", "MANUAL")
                .put("config_drive", "")
                .put("key_name", order.keyName());
        server.metadata().forEach(view.putObject("metadata")::put);
        view.set("flavor", flavor(order.flavor(), version));
        view.set("image", order.imageId() == null ? view.textNode("") : reference("/images/", order.imageId()));
        addState(view, server);
        addPorts(view, networks.portsOf(server.id()));
        addVolumes(view, server, version);
        addVersioned(view, server, version);
        return view;
    }

    private static void addState(ObjectNode view, Server server) {
        Server.State state = server.state();
        Instant launched = state.launched();
        String vmState = vmState(server);
        view.put("status", state.status())
                .put("updated", Times.seconds(state.updated()))
                .put(
                        "hostId",
                        launched == null ? "" : "host-in-" + server.zone().orElse(""))
                .put("OS-EXT-AZ:availability_zone", server.zone().orElse(""))
                .put("OS-SRV-USG:launched_at", launched == null ? null : Times.microsWithoutZone(launched))
                .put("OS-SRV-USG:terminated_at", server.exists() ? null : Times.microsWithoutZone(state.updated()))
                .put(
                        "OS-EXT-STS:task_state",
                        server.step().map(Server.Step::label).orElse(null))
                .put("OS-EXT-STS:vm_state", vmState)
                .put(
                        "OS-EXT-STS:power_state",
                        switch (vmState) {
                            case "active" -> 1;
                            case "paused" -> 3;
                            case "stopped", "shelved_offloaded" -> 4;
                            default -> 0;
                        });
        if (state.status().equals(Server.BUILD) || state.status().equals(Server.ACTIVE)) {
            view.put("progress", 0);
        }
        Server.Failure fault = state.fault();
        if (fault != null) {
            view.putObject("fault")
                    .put("code", fault.code())
                    .put("created", Times.seconds(state.updated()))
                    .put("message", fault.message());
        }
    }

    private void addPorts(ObjectNode view, List<Port> ports) {
        ObjectNode addresses = view.putObject("addresses");
        for (Port port : ports) {
            ArrayNode onNetwork = addresses.withArrayProperty(
                    networks.network(port.networkId()).name());
            port.addresses().forEach(fixed -> onNetwork.add(address(port, fixed, "fixed")));
            networks.floatingIpsOf(port).forEach(ip -> onNetwork.add(address(port, ip.address(), "floating")));
        }
        if (!ports.isEmpty()) {
            view.set("security_groups", securityGroups(ports.stream().flatMap(port -> port.securityGroups().stream())));
        }
    }

    private void addVolumes(ObjectNode view, Server server, int version) {
        ArrayNode attached = view.putArray("os-extended-volumes:volumes_attached");
        for (Volume volume : volumes.of(server.id())) {
            ObjectNode entry = attached.addObject().put("id", volume.id());
            if (version >= Since.DELETE_ON_TERMINATION_SHOWN) {
                entry.put(
                        "delete_on_termination",
                        requireNonNull(volume.attachment()).deleteOnTermination());
            }
        }
    }

    private static void addVersioned(ObjectNode view, Server server, int version) {
        if (version >= Since.LOCK_SHOWN) {
            view.put("locked", server.locked());
        }
        if (version >= Since.DESCRIPTION) {
            view.putNull("description");
        }
        if (version >= Since.TAGS) {
            server.tags().forEach(view.putArray("tags")::add);
        }
        if (version >= Since.TRUSTED_CERTIFICATES) {
            view.putNull("trusted_image_certificates");
        }
        if (version >= Since.LOCK_REASON) {
            view.putNull("locked_reason");
        }
        if (version >= Since.HOSTNAME) {
            view.put("OS-EXT-SRV-ATTR:hostname", server.hostname());
        }
    }

    private ObjectNode flavor(Flavor flavor, int version) {
        if (version < Since.FLAVOR_EMBEDDED) {
            return reference("/flavors/", flavor.id);
        }
        ObjectNode view = Json.object()
                .put("vcpus", flavor.cores)
                .put("ram", flavor.ramMb)
                .put("disk", flavor.diskGb)
                .put("ephemeral", 0)
                .put("swap", 0)
                .put("original_name", flavor.label());
        flavor.extraSpecs().forEach(view.putObject("extra_specs")::put);
        return view;
    }

    private ObjectNode reference(String collection, String id) {
        return Json.object().put("id", id).set("links", Links.bookmark(url + collection + id));
    }

    private static ObjectNode address(Port port, String address, String type) {
        return Json.object()
                .put("version", address.contains(":") ? 6 : 4)
                .put("addr", address)
                .put("OS-EXT-IPS:type", type)
                .put("OS-EXT-IPS-MAC:mac_addr", port.macAddress());
    }

    private static ArrayNode securityGroups(Stream<SecurityGroup> groups) {
        return Json.MAPPER
                .createArrayNode()
                .addAll(groups.map(group -> Json.object().put("name", group.label()))
                        .toList());
    }
}
