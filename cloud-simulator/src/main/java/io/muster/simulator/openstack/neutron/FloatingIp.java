package io.muster.simulator.openstack.neutron;

import org.jspecify.annotations.Nullable;

/** A floating IP. It stays allocated when its port goes. */
public record FloatingIp(
        String id,
        String networkId,
        String address,
        String description,
        @Nullable String portId) {
    FloatingIp pointingAt(@Nullable String port) {
        return new FloatingIp(id, networkId, address, description, port);
    }
}
