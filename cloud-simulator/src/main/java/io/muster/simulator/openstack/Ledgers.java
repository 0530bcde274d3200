package io.muster.simulator.openstack;

import io.muster.simulator.cloud.Guest;
import io.muster.simulator.openstack.cinder.Volume;
import io.muster.simulator.openstack.cinder.Volumes;
import io.muster.simulator.openstack.control.OpenStackLedger;
import io.muster.simulator.openstack.control.OpenStackLedger.Created;
import io.muster.simulator.openstack.control.OpenStackLedger.FloatingIpEntry;
import io.muster.simulator.openstack.control.OpenStackLedger.ImageEntry;
import io.muster.simulator.openstack.control.OpenStackLedger.PortEntry;
import io.muster.simulator.openstack.control.OpenStackLedger.ServerEntry;
import io.muster.simulator.openstack.control.OpenStackLedger.VolumeEntry;
import io.muster.simulator.openstack.glance.Images;
import io.muster.simulator.openstack.neutron.Network;
import io.muster.simulator.openstack.neutron.Networks;
import io.muster.simulator.openstack.neutron.Port;
import io.muster.simulator.openstack.neutron.SecurityGroup;
import io.muster.simulator.openstack.nova.Order;
import io.muster.simulator.openstack.nova.Power;
import io.muster.simulator.openstack.nova.Server;
import io.muster.simulator.openstack.nova.Servers;
import io.muster.simulator.store.Counters;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Draws up the ledger from the services' own records. */
final class Ledgers {
    private Ledgers() {}

    static OpenStackLedger of(
            Servers servers, Power power, Networks networks, Volumes volumes, Images images, Counters counters) {
        return new OpenStackLedger(
                servers.existing()
                        .map(server -> entry(server, networks.portsOf(server.id()), power.reboots(server)))
                        .toList(),
                networks.allPorts()
                        .map(port -> entry(port, networks.network(port.networkId())))
                        .toList(),
                volumes.all().map(Ledgers::entry).toList(),
                networks.allFloatingIps()
                        .map(ip -> new FloatingIpEntry(ip.id(), ip.address(), ip.description(), ip.portId()))
                        .toList(),
                images.all()
                        .map(image -> new ImageEntry(image.id(), image.name(), image.status()))
                        .toList(),
                new Created(
                        counters.get("servers"),
                        counters.get("ports"),
                        counters.get("volumes"),
                        counters.get("floatingIps")));
    }

    private static ServerEntry entry(Server server, List<Port> ports, int reboots) {
        Order order = server.order();
        Stream<SecurityGroup> groups = ports.isEmpty()
                ? order.securityGroups().stream()
                : ports.stream().flatMap(port -> port.securityGroups().stream()).distinct();
        Server.Failure fault = server.state().fault();
        String userData = order.userData();
        return new ServerEntry(
                server.id(),
                order.name(),
                server.state().status(),
                server.step().map(Server.Step::label).orElse(null),
                fault == null ? null : fault.message(),
                server.tags(),
                Map.copyOf(server.metadata()),
                order.flavor().label(),
                server.zone().orElse(null),
                order.imageId(),
                order.keyName(),
                groups.map(SecurityGroup::label).toList(),
                userData == null ? null : Guest.userData(Base64.getMimeDecoder().decode(userData)),
                server.locked(),
                order.foreign(),
                reboots);
    }

    private static PortEntry entry(Port port, Network network) {
        return new PortEntry(port.id(), port.name(), network.name(), port.address(), port.serverId());
    }

    private static VolumeEntry entry(Volume volume) {
        Volume.Spec spec = volume.spec();
        Volume.Attachment attachment = volume.attachment();
        return new VolumeEntry(
                volume.id(),
                spec.name(),
                volume.status().label(),
                spec.sizeGb(),
                spec.type(),
                Map.copyOf(spec.metadata()),
                spec.imageId(),
                attachment == null ? null : attachment.serverId());
    }
}
