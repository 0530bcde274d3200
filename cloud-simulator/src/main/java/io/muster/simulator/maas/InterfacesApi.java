package io.muster.simulator.maas;

import static java.util.stream.Collectors.joining;

import io.muster.simulator.http.Reply;
import io.muster.simulator.maas.Routes.Signed;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Physical, bond, VLAN and bridge interfaces. */
record InterfacesApi(Nodes nodes) {
    private static final String ALL = "nodes/{node}/interfaces";
    static final String ONE = ALL + "/{interface}";

    void register(Routes routes) {
        routes.addForNode("listInterfaces", "GET " + ALL, (request, node) -> Reply.ok(NetworkViews.nics(node)));
        routes.addForNode("createPhysical", "POST " + ALL + " create_physical", this::createPhysical);
        routes.addForNode("createBond", "POST " + ALL + " create_bond", this::createBond);
        routes.addForNode("createVlan", "POST " + ALL + " create_vlan", this::createVlan);
        routes.addForNode("createBridge", "POST " + ALL + " create_bridge", this::createBridge);
        routes.addForNode("updateInterface", "PUT " + ONE, this::update);
        routes.addForNode("deleteInterface", "DELETE " + ONE, (request, node) -> {
            remove(node, editable(request, node, "delete interface"));
            return Reply.empty(204);
        });
    }

    /** The interface that the path names, if the user and the node's state allow it to be changed. */
    static Nic editable(Signed request, Node node, String deed) {
        Nic nic = node.nics.stream()
                .filter(each -> request.names("interface", each.id))
                .findFirst()
                .orElseThrow(() -> Routes.noSuch("Interface"));
        allow(request, node, deed);
        return nic;
    }

    /** A child that has no other parent goes too. */
    static void remove(Node node, Nic nic) {
        node.nics.remove(nic);
        for (Nic child : node.childrenOf(nic).toList()) {
            child.parents = child.parents.stream().filter(id -> id != nic.id).toList();
            if (child.parents.isEmpty()) {
                remove(node, child);
            }
        }
    }

    private static void allow(Signed request, Node node, String deed) {
        request.requireAdministrator();
        node.require(
                "Cannot " + deed + " interface because the machine is not New, Ready, Allocated, or Broken.",
                Status.NEW,
                Status.READY,
                Status.FAILED_TESTING,
                Status.ALLOCATED,
                Status.BROKEN);
    }

    private Reply createPhysical(Signed request, Node node) {
        allow(request, node, "create");
        Nic nic = new Nic();
        nic.mac = request.form().required("mac_address");
        nodes.all()
                .forEach(other -> other.nics.stream()
                        .filter(each -> each.type.equals("physical") && each.mac.equals(nic.mac))
                        .forEach(each -> {
                            throw Form.invalid(
                                    "mac_address",
                                    "This MAC address is already in use by " + each.name + " (physical) on "
                                            + other.hostname + ".");
                        }));
        nic.vlan = vlan(request.form()).map(Fabrics.Vlan::id).orElse(null);
        return add(request.form(), node, nic, request.form().required("name"));
    }

    private Reply createBond(Signed request, Node node) {
        allow(request, node, "create bond");
        List<Nic> parents = parents(request.form(), node, "parents");
        String inUse = parents.stream()
                .filter(parent -> node.childrenOf(parent).findAny().isPresent())
                .map(parent -> parent.name)
                .sorted()
                .collect(joining(", "));
        if (!inUse.isEmpty()) {
            throw Form.invalid("parents", "Interfaces already in-use: " + inUse + ".");
        }
        Nic bond = child("bond", parents, request.form());
        if (parents.stream().anyMatch(parent -> !Objects.equals(parent.vlan, bond.vlan))) {
            throw Form.invalid("parents", "All parents must belong to the same VLAN.");
        }
        bond.bondMode = request.form().text("bond_mode").orElse("balance-rr");
        return add(request.form(), node, bond, request.form().required("name"));
    }

    private Reply createVlan(Signed request, Node node) {
        allow(request, node, "create VLAN");
        Nic parent = parents(request.form(), node, "parent").get(0);
        Fabrics.Vlan vlan = vlan(request.form())
                .orElseThrow(() -> Form.invalid("vlan", "A VLAN interface must be connected to a tagged VLAN."));
        if (parent.type.equals("vlan")) {
            throw Form.invalid("parent", "A VLAN interface can't have another VLAN interface as parent.");
        } else if (node.childrenOf(parent).anyMatch(child -> child.type.equals("bond"))) {
            throw Form.invalid("parent", "A VLAN interface can't have a parent that is already in a bond.");
        } else if (vlan.vid() == 0) {
            throw Form.invalid("vlan", "A VLAN interface can only belong to a tagged VLAN.");
        } else if (parent.vlan == null || Fabrics.vlan(parent.vlan).fabric() != vlan.fabric()) {
            throw Form.invalid(
                    "vlan",
                    "A VLAN interface can only belong to a tagged VLAN on the same fabric as its parent interface.");
        }
        String name = request.form().text("name").orElse(parent.name + "." + vlan.vid());
        return add(request.form(), node, child("vlan", List.of(parent), request.form()), name);
    }

    private Reply createBridge(Signed request, Node node) {
        allow(request, node, "create bridge");
        Nic parent = parents(request.form(), node, "parent").get(0);
        if (parent.type.equals("bridge")) {
            throw Form.invalid("parent", "A bridge interface can't have another bridge interface as parent.");
        } else if (node.childrenOf(parent).anyMatch(child -> !child.type.equals("vlan"))) {
            throw Form.invalid(
                    "parent", "A bridge interface can't have a parent that is already in a bond or a bridge.");
        }
        Nic bridge = child("bridge", List.of(parent), request.form());
        if (node.status == Status.ALLOCATED) {
            bridge.acquired = true;
            bridge.links.addAll(parent.links);
            parent.links.clear();
        }
        return add(request.form(), node, bridge, request.form().required("name"));
    }

    private Reply update(Signed request, Node node) {
        Nic nic = editable(request, node, "update interface");
        Form form = request.form();
        form.text("name").filter(name -> !name.equals(nic.name)).ifPresent(name -> rename(node, nic, name));
        form.text("bond_mode").filter(mode -> nic.type.equals("bond")).ifPresent(mode -> nic.bondMode = mode);
        form.number("mtu").ifPresent(mtu -> nic.mtu = mtu);
        vlan(form).map(Fabrics.Vlan::id).filter(vlan -> !vlan.equals(nic.vlan)).ifPresent(vlan -> {
            nic.vlan = vlan;
            nic.links.clear();
        });
        return Reply.ok(NetworkViews.nic(node, nic));
    }

    private Reply add(Form form, Node node, Nic nic, String name) {
        nic.id = nodes.newId();
        nic.mtu = form.number("mtu").orElse(null);
        rename(node, nic, name);
        nic.ensureLinkUp(nodes.newId());
        node.nics.add(nic);
        return Reply.ok(NetworkViews.nic(node, nic));
    }

    private static void rename(Node node, Nic nic, String name) {
        if (node.nics.stream().anyMatch(other -> other.name.equals(name))) {
            throw Form.invalid(
                    "name",
                    "Node " + node.systemId + " (" + node.hostname + ") already has an interface named '" + name
                            + "'.");
        }
        nic.name = name;
    }

    private static Nic child(String type, List<Nic> parents, Form form) {
        Nic nic = new Nic();
        nic.type = type;
        nic.parents = parents.stream().map(parent -> parent.id).toList();
        nic.mac = parents.get(0).mac;
        nic.vlan = vlan(form).map(Fabrics.Vlan::id).orElse(parents.get(0).vlan);
        return nic;
    }

    private static Optional<Fabrics.Vlan> vlan(Form form) {
        return form.number("vlan").map(Fabrics::vlan);
    }

    /** Parents are given by id, and not by name. */
    private static List<Nic> parents(Form form, Node node, String field) {
        form.required(field);
        return form.values().all(field).stream()
                .map(id -> node.nics.stream()
                        .filter(nic -> id.equals(Long.toString(nic.id)))
                        .findFirst()
                        .orElseThrow(() -> Form.noSuchChoice(field, id)))
                .toList();
    }
}
