package io.muster.simulator.openstack.neutron;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.openstack.common.Project;

/** Neutron's resources as it shows them. */
final class NeutronViews {
    private final Networks networks;

    NeutronViews(Networks networks) {
        this.networks = networks;
    }

    ObjectNode network(Network network) {
        ObjectNode view = owned(network.id(), "")
                .put("name", network.name())
                .put("status", "ACTIVE")
                .put("admin_state_up", true)
                .put("shared", false)
                .put("mtu", 1500)
                .put("port_security_enabled", true)
                .put("router:external", network.external());
        view.putArray("subnets").add(network.subnetId());
        return view;
    }

    ObjectNode subnet(Network network) {
        ObjectNode view = owned(network.subnetId(), "")
                .put("name", network.name() + "-subnet")
                .put("network_id", network.id())
                .put("ip_version", 4)
                .put("cidr", network.cidr())
                .put("gateway_ip", network.gateway())
                .put("enable_dhcp", !network.external());
        view.putArray("allocation_pools")
                .addObject()
                .put("start", network.address(0))
                .put("end", network.address(network.capacity() - 1L));
        return view;
    }

    ObjectNode securityGroup(SecurityGroup group) {
        return owned(group.id(), "")
                .put("name", group.label())
                .set("security_group_rules", Json.MAPPER.createArrayNode());
    }

    ObjectNode port(Port port) {
        boolean bound = port.serverId() != null;
        ObjectNode view = owned(port.id(), port.description())
                .put("name", port.name())
                .put("network_id", port.networkId())
                .put("mac_address", port.macAddress())
                .put("admin_state_up", true)
                .put("status", bound ? "ACTIVE" : "DOWN")
                .put("device_id", requireNonNullElse(port.serverId(), ""))
                .put("device_owner", bound ? "compute:nova" : "");
        ArrayNode fixed = view.putArray("fixed_ips");
        port.addresses()
                .forEach(address -> fixed.addObject()
                        .put("subnet_id", networks.network(port.networkId()).subnetId())
                        .put("ip_address", address));
        port.securityGroups().stream().map(SecurityGroup::id).forEach(view.putArray("security_groups")::add);
        return view;
    }

    ObjectNode floatingIp(FloatingIp ip) {
        String portId = ip.portId();
        return owned(ip.id(), ip.description())
                .put("floating_network_id", ip.networkId())
                .put("floating_ip_address", ip.address())
                .put("port_id", portId)
                .put(
                        "fixed_ip_address",
                        portId == null ? null : networks.port(portId).address())
                .put("router_id", portId == null ? null : Site.fixedUuid("router"))
                .put("status", portId == null ? "DOWN" : "ACTIVE");
    }

    private static ObjectNode owned(String id, String description) {
        return Json.object()
                .put("id", id)
                .put("description", description)
                .put("project_id", Project.ID)
                .put("tenant_id", Project.ID)
                .set("tags", Json.MAPPER.createArrayNode());
    }
}
