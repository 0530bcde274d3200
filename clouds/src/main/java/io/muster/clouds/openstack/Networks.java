package io.muster.clouds.openstack;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.muster.clouds.common.calls.ExpiringCache;
import io.muster.clouds.common.calls.Url;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.provisioning.cloud.CloudException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Neutron's networks, subnets and security groups, by name or id. */
final class Networks {
    /** Where a server is plugged in. It has a {@code subnetId} only if Nova, told the network, could pick another. */
    record Socket(String networkId, @Nullable String subnetId) {}

    /** Any of the three; only a subnet has a network. */
    record Resource(
            String id,
            @Nullable String name,
            @JsonProperty("network_id") @Nullable String networkId) implements Lookups.Thing {}

    record Page(
            @JsonAlias({"networks", "subnets", "security_groups"})
            List<Resource> items,

            @JsonAlias({"networks_links", "subnets_links", "security_groups_links"}) @Nullable
            List<Api.Link> links)
            implements Api.Page<Resource> {
        @Override
        public boolean hasNext() {
            return Api.Link.leadsOn(links);
        }
    }

    private final Api neutron;
    private final ExpiringCache<String, Socket> sockets;
    private final ExpiringCache<String, String> externalIds;
    private final ExpiringCache<String, String> groupIds;
    private final ExpiringCache<String, List<String>> names;

    Networks(Api neutron, InstantSource clock) {
        this.neutron = neutron;
        sockets = Lookups.memo(clock);
        externalIds = Lookups.memo(clock);
        groupIds = Lookups.memo(clock);
        names = Lookups.memo(clock);
    }

    /** A network, or failing that a subnet. */
    Socket socket(String wanted) {
        return sockets.get(
                wanted,
                () -> find("network", url("networks"), wanted)
                        .map(network -> new Socket(network.id(), null))
                        .or(() -> find("subnet", url("subnets"), wanted).map(this::socketOn))
                        .orElseThrow(() -> Lookups.notFound("network or subnet", wanted, list(url("networks")))));
    }

    /** The named external network, or else the only one. */
    String externalId(@Nullable String wanted) {
        return externalIds.get(requireNonNullElse(wanted, ""), () -> {
            List<Resource> all = list(url("networks").query("router:external", true));
            if (wanted != null) {
                return Lookups.pick("external network", wanted, all)
                        .orElseThrow(() -> Lookups.notFound("external network", wanted, all))
                        .id();
            }
            if (all.isEmpty()) {
                throw CloudException.of(
                        Finding.UNSUPPORTED,
                        Operation.CREATE,
                        "`publicIp` needs an external network, and the project sees none");
            }
            if (all.size() > 1) {
                throw CloudException.of(
                        Finding.AMBIGUOUS_NAME,
                        Operation.CREATE,
                        "Set `openstack.floatingIpNetwork` to one of the external networks: "
                                + all.stream()
                                        .map(each -> each.name() + " (" + each.id() + ")")
                                        .collect(joining(", ")));
            }
            return all.get(0).id();
        });
    }

    /** An administrator sees every project's group of a name, and Nova takes the project's own. */
    String securityGroupId(String wanted) {
        return groupIds.get(
                wanted,
                () -> find("security group", url("security-groups").query("project_id", neutron.projectId()), wanted)
                        .or(() -> find("security group", url("security-groups"), wanted))
                        .orElseThrow(() -> Lookups.notFound("security group", wanted, list(url("security-groups"))))
                        .id());
    }

    /** The name, if the project can see one, and then the id. {@code collection} is as in Neutron's paths. */
    List<String> namesOf(String collection, String id) {
        return names.get(id, () -> readNamesOf(collection, id));
    }

    private List<String> readNamesOf(String collection, String id) {
        Stream<String> name = list(url(collection).query("id", id)).stream()
                .filter(each -> each.id().equals(id))
                .flatMap(each -> Stream.ofNullable(each.name()))
                .filter(each -> !each.isEmpty());
        return Stream.concat(name, Stream.of(id)).toList();
    }

    void forget() {
        sockets.forget(socket -> true);
        externalIds.forget(id -> true);
        groupIds.forget(id -> true);
        names.forget(any -> true);
    }

    private Socket socketOn(Resource subnet) {
        String networkId = subnet.networkId();
        if (networkId == null) {
            throw CloudException.of(
                    Finding.MALFORMED_REPLY, Operation.CREATE, "Neutron shows a subnet with no network");
        }
        boolean alone = list(url("subnets").query("network_id", networkId)).size() == 1;
        return new Socket(networkId, alone ? null : subnet.id());
    }

    private Optional<Resource> find(String kind, Url collection, String wanted) {
        List<Resource> byId = Lookups.mayBeId(wanted) ? list(collection.query("id", wanted)) : List.of();
        return Lookups.pick(kind, wanted, byId.isEmpty() ? list(collection.query("name", wanted)) : byId);
    }

    private Url url(String collection) {
        return neutron.url(Operation.CREATE, collection);
    }

    private List<Resource> list(Url url) {
        return neutron.all(Operation.CREATE, url, Page.class);
    }
}
