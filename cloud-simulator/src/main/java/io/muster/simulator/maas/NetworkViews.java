package io.muster.simulator.maas;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import java.util.List;
import java.util.Optional;

/** Interfaces, subnets and VLANs as the API shows them. */
final class NetworkViews {
    private static final long DEFAULT_MTU = 1500;

    private NetworkViews() {}

    static List<ObjectNode> nics(Node node) {
        return node.nics.stream().map(nic -> nic(node, nic)).toList();
    }

    static ObjectNode nic(Node node, Nic nic) {
        ObjectNode params = Json.object();
        Optional.ofNullable(nic.mtu).ifPresent(mtu -> params.put("mtu", mtu));
        Optional.ofNullable(nic.bondMode).ifPresent(mode -> params.put("bond_mode", mode));
        return Json.object()
                .put("id", nic.id)
                .put("system_id", node.systemId)
                .put("name", nic.name)
                .put("type", nic.type)
                .put("mac_address", nic.mac)
                .put("enabled", true)
                .put("effective_mtu", requireNonNullElse(nic.mtu, DEFAULT_MTU))
                .put("resource_uri", Routes.uri("nodes/" + node.systemId + "/interfaces/" + nic.id))
                // Many releases show an interface without parameters like this.
                .putPOJO("params", params.isEmpty() ? "" : params)
                .putPOJO("vlan", nic.vlan == null ? null : vlan(Fabrics.vlan(nic.vlan)))
                .putPOJO("parents", node.parentNames(nic))
                .putPOJO(
                        "children",
                        node.childrenOf(nic).map(child -> child.name).sorted().toList())
                .putPOJO("links", nic.links.stream().map(NetworkViews::link).toList());
    }

    static ObjectNode subnet(Fabrics.Subnet subnet) {
        return Json.object("vlan", vlan(subnet.vlan()))
                .put("id", subnet.id())
                .put("name", subnet.name())
                .put("cidr", subnet.cidr())
                .put("gateway_ip", subnet.address(1))
                .put("managed", true)
                .put("resource_uri", Routes.uri("subnets/" + subnet.id()));
    }

    static ObjectNode fabric(int id) {
        return Json.object(
                        "vlans",
                        Fabrics.VLANS.stream()
                                .filter(vlan -> vlan.fabric() == id)
                                .map(NetworkViews::vlan)
                                .toList())
                .put("id", id)
                .put("name", "fabric-" + id)
                .put("resource_uri", Routes.uri("fabrics/" + id));
    }

    static ObjectNode vlan(Fabrics.Vlan vlan) {
        return Json.object()
                .put("id", vlan.id())
                .put("vid", vlan.vid())
                .put("name", vlan.vid() == 0 ? "untagged" : null)
                .put("fabric", "fabric-" + vlan.fabric())
                .put("fabric_id", vlan.fabric())
                .put("mtu", DEFAULT_MTU)
                .put("resource_uri", Routes.uri("vlans/" + vlan.id()));
    }

    /** A link without a subnet or an address has no such field at all. */
    private static ObjectNode link(Nic.Link link) {
        ObjectNode view = Json.object().put("id", link.id()).put("mode", link.mode());
        Optional.ofNullable(link.address()).ifPresent(address -> view.put("ip_address", address));
        Optional.ofNullable(link.subnet()).ifPresent(id -> view.set("subnet", subnet(Fabrics.subnet(id))));
        return view;
    }
}
