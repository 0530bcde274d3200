package io.muster.simulator.maas;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.maas.Fabrics.Subnet;
import io.muster.simulator.maas.Routes.Signed;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Links interfaces to subnets. */
record LinksApi(Nodes nodes) {
    private static final List<String> MODES = List.of("auto", "dhcp", "static", Nic.LINK_UP);

    void register(Routes routes) {
        routes.addForNode("linkSubnet", "POST " + InterfacesApi.ONE + " link_subnet", this::link);
        routes.addForNode("unlinkSubnet", "POST " + InterfacesApi.ONE + " unlink_subnet", this::unlink);
    }

    /** A second automatic link to the same subnet is accepted, as MAAS accepts it. */
    private Reply link(Signed request, Node node) {
        Nic nic = InterfacesApi.editable(request, node, "link subnet");
        Form form = request.form();
        node.childrenOf(nic).filter(child -> child.type.equals("bond")).forEach(bond -> {
            throw Form.invalid(
                    "bond", "Cannot link interface(" + nic.name + ") when interface is in a bond(" + bond.name + ").");
        });
        String mode = form.required("mode").toLowerCase(Locale.ROOT);
        check(nic, mode, form);
        Optional<Subnet> subnet = form.text("subnet").map(given -> subnet(nic, given));
        String address = mode.equals("static") ? address(node, subnet.orElseThrow(), form) : null;
        subnet.ifPresent(linked -> nic.vlan = linked.vlan().id());
        nic.links.removeIf(
                link -> link.mode().equals(Nic.LINK_UP) || link.mode().equals("dhcp"));
        nic.links.add(new Nic.Link(nodes.newId(), mode, subnet.map(Subnet::id).orElse(null), address));
        return Reply.ok(NetworkViews.nic(node, nic));
    }

    private static void check(Nic nic, String mode, Form form) {
        if (!MODES.contains(mode)) {
            throw Form.notOneOf("mode", mode, MODES);
        } else if (mode.equals("auto") || mode.equals("static")) {
            form.required("subnet");
        }
        for (Nic.Link link : nic.links) {
            if (mode.equals("dhcp") && link.mode().equals("dhcp")) {
                String from = link.subnet() == null ? "" : " from '" + Fabrics.subnet(link.subnet()) + "'";
                throw Form.invalid("mode", "Interface is already set to DHCP" + from + ".");
            } else if (mode.equals(Nic.LINK_UP) && !link.mode().equals(Nic.LINK_UP)) {
                throw Form.invalid(
                        "mode",
                        "Cannot configure interface to link up (with no IP address) while other links are already configured."
                                + " Specify force=True to override this behavior and delete all links.");
            }
        }
    }

    /** Only a subnet of the interface's own VLAN can be chosen. */
    private static Subnet subnet(Nic nic, String given) {
        return Fabrics.SUBNETS.stream()
                .filter(subnet -> List.of(Long.toString(subnet.id()), subnet.cidr(), subnet.name())
                        .contains(given))
                .filter(subnet -> nic.vlan == null || nic.vlan == subnet.vlan().id())
                .findFirst()
                .orElseThrow(() -> Form.noSuchChoice("subnet"));
    }

    private String address(Node node, Subnet subnet, Form form) {
        String address = form.text("ip_address")
                .or(() -> nodes.freeAddress(node, subnet))
                .orElseThrow(() -> new Refusal(503, "No more IPs available in subnet: " + subnet.cidr() + "."));
        int host = IntStream.range(0, 256)
                .filter(each -> subnet.address(each).equals(address))
                .findFirst()
                .orElseThrow(
                        () -> Form.invalid("ip_address", "IP address is not in the given subnet '" + subnet + "'."));
        if (host >= Subnet.DYNAMIC_START && host <= Subnet.DYNAMIC_END) {
            throw Form.invalid(
                    "ip_address",
                    "IP address is inside a dynamic range " + subnet.address(Subnet.DYNAMIC_START) + " to "
                            + subnet.address(Subnet.DYNAMIC_END) + ".");
        } else if (nodes.addressesInUse(node).contains(address)) {
            throw new Refusal(404, "IP address is already in use.");
        }
        return address;
    }

    private Reply unlink(Signed request, Node node) {
        Nic nic = InterfacesApi.editable(request, node, "unlink subnet");
        String id = request.form().required("id");
        if (!nic.links.removeIf(link -> id.equals(Long.toString(link.id())))) {
            throw Form.notOneOf("id", id, nic.links.stream().map(Nic.Link::id).toList());
        }
        nic.ensureLinkUp(nodes.newId());
        return Reply.ok(NetworkViews.nic(node, nic));
    }
}
