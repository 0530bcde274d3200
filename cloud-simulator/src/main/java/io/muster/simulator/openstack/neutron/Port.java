package io.muster.simulator.openstack.neutron;

import java.util.List;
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
        boolean madeByNova) {

    Port boundTo(@Nullable String server) {
        return new Port(id, name, description, networkId, address, securityGroups, server, madeByNova);
    }

    public String macAddress() {
        return "fa:16:3e:" + id.substring(0, 2) + ":" + id.substring(2, 4) + ":" + id.substring(4, 6);
    }
}
