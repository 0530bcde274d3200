package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.Call;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Operation;
import io.muster.core.lifecycle.Warrant;
import io.muster.core.text.Batches;
import io.muster.provisioning.cloud.Job;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Neutron's ports. Nova makes and deletes a server's own, except where a subnet must be chosen. */
final class Ports {
    /** Keeps a list's address near 2 KB, which any proxy passes. */
    private static final int MOST_SERVERS_IN_A_FILTER = 40;

    record Port(
            String id,
            @Nullable String description,
            @JsonProperty("device_id") String deviceId,
            @JsonProperty("network_id") @Nullable String networkId,
            @JsonProperty("fixed_ips") List<FixedIp> fixedIps,
            @JsonProperty("security_groups") @Nullable List<String> securityGroups,
            @JsonProperty("port_security_enabled") @Nullable Boolean portSecurity)
            implements Api.Item {
        Set<String> groupIds() {
            return Set.copyOf(requireNonNullElse(securityGroups, List.of()));
        }

        boolean takesGroups() {
            return !Boolean.FALSE.equals(portSecurity);
        }
    }

    record FixedIp(
            @JsonProperty("subnet_id") String subnetId,
            @JsonProperty("ip_address") @Nullable String address) {}

    record Page(
            @JsonProperty("ports") List<Port> items,
            @JsonProperty("ports_links") @Nullable List<Api.Link> links) implements Api.Page<Port> {
        @Override
        public boolean hasNext() {
            return Api.Link.leadsOn(links);
        }
    }

    record NewPort(
            String name,
            String description,
            @JsonProperty("network_id") String networkId,
            @JsonProperty("fixed_ips") List<FixedIp> fixedIps,
            @JsonProperty("security_groups") @Nullable List<String> securityGroups) {}

    /** One address of one port. */
    record Plug(String portId, String address) {
        boolean isIpv6() {
            return address.contains(":");
        }
    }

    record Create(NewPort port) {}

    record Update(Changes port) {}

    /** What is null stays as it is. */
    record Changes(
            @Nullable String description,
            @JsonProperty("security_groups") @Nullable Set<String> securityGroups) {}

    record One(Port port) {}

    private final Api neutron;

    Ports(Api neutron) {
        this.neutron = neutron;
    }

    String create(Job job, String subnetId) {
        Ids ids = Ids.of(job.launch());
        NewPort port = new NewPort(
                job.name(),
                Marks.of(job).description(),
                requireNonNull(ids.network()),
                List.of(new FixedIp(subnetId, null)),
                ids.securityGroups().isEmpty() ? null : ids.securityGroups());
        return neutron.post(Operation.CREATE, neutron.url(Operation.CREATE, "ports"), new Create(port))
                .json(One.class)
                .port()
                .id();
    }

    /** The server's address on the launch's network and subnet, IPv4 first. A {@code likely} one wins among equals. */
    Optional<Plug> plugOf(String serverId, Ids ids, String likely) {
        return of(Operation.CONFIGURE, serverId, ids.network()).stream()
                .flatMap(port -> port.fixedIps().stream()
                        .filter(ip -> ids.subnet() == null || ids.subnet().equals(ip.subnetId()))
                        .flatMap(ip -> Stream.ofNullable(ip.address()))
                        .map(address -> new Plug(port.id(), address)))
                .min(Comparator.comparing(Plug::isIpv6)
                        .thenComparing(plug -> !plug.address().equals(likely)));
    }

    /** The server's ports on one network, or on all. */
    List<Port> of(Operation operation, String serverId, @Nullable String networkId) {
        Url url = neutron.url(operation, "ports").query("device_id", serverId);
        return neutron.all(operation, url, Page.class).stream()
                .filter(port ->
                        port.deviceId().equals(serverId) && (networkId == null || networkId.equals(port.networkId())))
                .toList();
    }

    /** By the server's id. A server without a port is left out. */
    Map<String, List<Port>> ofEach(List<String> serverIds) {
        Map<String, List<Port>> byServer = new HashMap<>();
        for (List<String> some : Batches.of(serverIds, MOST_SERVERS_IN_A_FILTER)) {
            Url url = neutron.url(Operation.OBSERVE, "ports");
            for (String id : some) {
                url = url.query("device_id", id);
            }
            byServer.putAll(
                    neutron.all(Operation.OBSERVE, url, Page.class).stream().collect(groupingBy(Port::deviceId)));
        }
        return byServer;
    }

    Port setGroups(Port port, Set<String> groupIds) {
        return neutron.send(update(port, new Changes(null, groupIds)))
                .json(One.class)
                .port();
    }

    void unmark(Job job) {
        marked(Operation.CONFIGURE, job).forEach(port -> neutron.sendUnlessAbsent(update(port, new Changes("", null))));
    }

    /** Once the attempt's servers are gone, a port that is in use has been given to another, and stays. */
    boolean removeAll(Job job, Warrant warrant) {
        List<Port> ours = marked(Operation.DESTROY, job).stream()
                .filter(port -> port.deviceId().isEmpty() || port.deviceId().equals(job.instanceId()))
                .toList();
        // Nova unbinds the ports of a server that it deletes, so one that is still bound may belong to a running
        // server.
        List<Port> free = ours.stream()
                .filter(port -> warrant.coversInstance() || port.deviceId().isEmpty())
                .toList();
        free.forEach(port -> neutron.delete(Operation.DESTROY, neutron.url(Operation.DESTROY, "ports", port.id())));
        return !(warrant.coversData() ? ours : free).isEmpty();
    }

    List<Port> marked(Operation operation, Job job) {
        String description = Marks.of(job).description();
        Url url = neutron.url(operation, "ports").query("description", description);
        return neutron.all(operation, url, Page.class).stream()
                .filter(port -> description.equals(port.description()))
                .toList();
    }

    private Call update(Port port, Changes changes) {
        return Call.of(Operation.CONFIGURE, "PUT", neutron.url(Operation.CONFIGURE, "ports", port.id()))
                .withJson(new Update(changes));
    }
}
