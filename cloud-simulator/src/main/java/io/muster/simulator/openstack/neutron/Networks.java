package io.muster.simulator.openstack.neutron;

import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.openstack.control.OpenStackSettings;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Networks, and the ports and floating IPs that take their addresses. */
public final class Networks {
    final Table<Network> networks;
    final Table<Port> ports;
    final Table<FloatingIp> floatingIps;
    final Index<String, Port> portsByServer;
    final Index<String, Port> portsByName;
    final Index<String, FloatingIp> floatingIpsByPort;
    final Index<String, FloatingIp> floatingIpsByDescription;

    private final Site site;
    private final Addresses<Port> fixedAddresses;
    private final Addresses<FloatingIp> floatingAddresses;

    public Networks(Site site) {
        this.site = site;
        networks = site.store().table("networks", Network.class);
        ports = site.store().table("ports", Port.class);
        floatingIps = site.store().table("floatingIps", FloatingIp.class);
        portsByServer = ports.index(port -> Stream.ofNullable(port.serverId()));
        portsByName = ports.index(port -> Stream.of(port.name()));
        floatingIpsByPort = floatingIps.index(ip -> Stream.ofNullable(ip.portId()));
        floatingIpsByDescription = floatingIps.index(ip -> Stream.of(ip.description()));
        fixedAddresses = new Addresses<>(site.counters(), ports, Port::networkId, Port::address);
        floatingAddresses = new Addresses<>(site.counters(), floatingIps, FloatingIp::networkId, FloatingIp::address);
    }

    public Network add(String id, String name, String cidr, boolean external) {
        return networks.put(id, new Network(id, name, Site.fixedUuid("subnet of " + id), cidr, external));
    }

    public Stream<Network> all() {
        return networks.oldestFirst();
    }

    public Optional<Network> findNetwork(String id) {
        return networks.find(id);
    }

    public Optional<Port> findPort(String id) {
        return ports.find(id);
    }

    public Network network(String id) {
        return findNetwork(id).orElseThrow(() -> notFound("Network", id));
    }

    Port port(String id) {
        return findPort(id).orElseThrow(() -> notFound("Port", id));
    }

    public Stream<Port> allPorts() {
        return ports.oldestFirst();
    }

    public List<Port> portsOf(String serverId) {
        return portsByServer.get(serverId);
    }

    public boolean hasQuotaForPorts(int count) {
        return !site.settings().exceeds(OpenStackSettings.PORTS, (long) ports.size() + count);
    }

    /** Makes a port, which belongs to the server if one is given. */
    public Port createPort(
            String networkId, String name, String description, List<SecurityGroup> groups, @Nullable String serverId) {
        Network network = network(networkId);
        if (network.external()) {
            throw new Refusal(403, "PolicyNotAuthorized", "rule:create_port is disallowed by policy");
        }
        if (!hasQuotaForPorts(1)) {
            throw overQuota("port");
        }
        Port port = new Port(
                site.newUuid(),
                name,
                description,
                networkId,
                fixedAddresses.allocate(network),
                groups,
                serverId,
                serverId != null,
                null);
        site.counters().increment("ports");
        return ports.put(port.id(), port);
    }

    public String addAddress(String portId, String address) {
        return ports.put(portId, port(portId).withAddress(address)).id();
    }

    /** Refuses a floating IP for a port unless it is clear which IPv4 address it is to stand for. */
    void checkTarget(String portId, @Nullable String fixedAddress) {
        List<String> ipv4 = port(portId).addresses().stream()
                .filter(address -> !address.contains(":"))
                .toList();
        if (fixedAddress == null && ipv4.size() > 1) {
            throw new Refusal(
                    400,
                    "BadRequest",
                    "Bad floatingip request: Port " + portId
                            + " has multiple fixed IPv4 addresses.  Must provide a specific IPv4 address when assigning a floating IP.");
        } else if (fixedAddress != null && !ipv4.contains(fixedAddress)) {
            throw new Refusal(
                    400,
                    "BadRequest",
                    "Bad floatingip request: Port " + portId + " does not have fixed ip " + fixedAddress + ".");
        }
    }

    public void bind(Port port, String serverId) {
        ports.put(port.id(), port.boundTo(serverId));
    }

    /** Lets go of a server's ports. */
    public void release(String serverId) {
        for (Port port : portsOf(serverId)) {
            if (port.madeByNova()) {
                deletePort(port.id());
            } else {
                ports.put(port.id(), port.boundTo(null));
            }
        }
    }

    void deletePort(String id) {
        floatingIpsOf(port(id)).forEach(ip -> floatingIps.put(ip.id(), ip.pointingAt(null)));
        ports.remove(id);
    }

    public Stream<FloatingIp> allFloatingIps() {
        return floatingIps.oldestFirst();
    }

    public List<FloatingIp> floatingIpsOf(Port port) {
        return floatingIpsByPort.get(port.id());
    }

    FloatingIp floatingIp(String id) {
        return floatingIps
                .find(id)
                .orElseThrow(() -> new Refusal(404, "FloatingIPNotFound", "Floating IP " + id + " could not be found"));
    }

    FloatingIp createFloatingIp(String networkId, String description, @Nullable String portId) {
        Network network = network(networkId);
        if (!network.external()) {
            throw new Refusal(
                    400,
                    "BadRequest",
                    "Bad floatingip request: Network " + networkId + " is not a valid external network.");
        }
        if (site.settings().exceeds(OpenStackSettings.FLOATING_IPS, floatingIps.size() + 1L)) {
            throw overQuota("floatingip");
        }
        FloatingIp ip = save(
                new FloatingIp(site.newUuid(), networkId, floatingAddresses.allocate(network), description, portId));
        site.counters().increment("floatingIps");
        return ip;
    }

    /** Stores a floating IP, unless its port is missing or has another. */
    FloatingIp save(FloatingIp ip) {
        String portId = ip.portId();
        if (portId != null) {
            Port port = port(portId);
            if (floatingIpsOf(port).stream().anyMatch(other -> !other.id().equals(ip.id()))) {
                throw new Refusal(
                        409,
                        "FloatingIPPortAlreadyAssociated",
                        "Cannot associate floating IP %s (%s) with port %s using fixed IP %s, as that fixed IP already has a floating IP on external network %s."
                                .formatted(ip.address(), ip.id(), portId, port.address(), ip.networkId()));
            }
        }
        return floatingIps.put(ip.id(), ip);
    }

    static Refusal notFound(String kind, String id) {
        return new Refusal(404, kind + "NotFound", kind + " " + id + " could not be found.");
    }

    private static Refusal overQuota(String resource) {
        return new Refusal(409, "OverQuota", "Quota exceeded for resources: ['" + resource + "'].");
    }
}
