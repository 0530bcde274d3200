package io.muster.simulator.openstack.neutron;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A port.
 *
 * @param madeByNova whether it goes when its server does; one that was passed in is only unbound
 */
public record Port(
        String id,
        String name,
        String description,
        String networkId,
        String address,
        List<SecurityGroup> securityGroups,
        @Nullable String serverId,
        boolean madeByNova,
        @Nullable List<String> moreAddresses) {
    /** In Neutron's order, in which a later address may well come first. */
    public List<String> addresses() {
        return Stream.concat(Stream.ofNullable(moreAddresses).flatMap(List::stream), Stream.of(address))
                .toList();
    }

    Port withAddress(String added) {
        List<String> more = Stream.concat(
                        Stream.of(added), Stream.ofNullable(moreAddresses).flatMap(List::stream))
                .toList();
        return new Port(id, name, description, networkId, address, securityGroups, serverId, madeByNova, more);
    }

    Port edited(String otherDescription, List<SecurityGroup> groups) {
        return new Port(id, name, otherDescription, networkId, address, groups, serverId, madeByNova, moreAddresses);
    }

    Port boundTo(@Nullable String server) {
        return new Port(id, name, description, networkId, address, securityGroups, server, madeByNova, moreAddresses);
    }

    public String macAddress() {
        return "fa:16:3e:" + id.substring(0, 2) + ":" + id.substring(2, 4) + ":" + id.substring(4, 6);
    }
}
