package io.muster.provisioner.maas;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.muster.core.spec.MaasInterface;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A network interface as MAAS shows it.
 *
 * @param vlan null if it is disconnected
 * @param params an object, or an empty string
 */
record Nic(
        long id,
        String name,
        String type,
        @JsonProperty("mac_address") @Nullable String mac,
        @Nullable Vlan vlan,
        List<String> parents,
        List<Link> links,
        @Nullable JsonNode params) {

    record Vlan(long id, int vid, @JsonProperty("fabric_id") long fabric) {}

    record Subnet(long id, String name, String cidr, Vlan vlan) {
        boolean isCalled(String given) {
            return List.of(cidr, name, Long.toString(id)).contains(given);
        }
    }

    record Link(
            long id,
            String mode,
            @Nullable Subnet subnet,
            @JsonProperty("ip_address") @Nullable String address) {
        boolean has(MaasInterface.Mode wanted) {
            return mode.equalsIgnoreCase(wanted.name());
        }
    }

    boolean is(MaasInterface.Kind wanted) {
        return type.equals(wanted.id());
    }

    /** Whether it has this parameter, or nothing is asked of it. */
    boolean satisfies(String parameter, @Nullable Object wanted) {
        return wanted == null
                || (params != null && params.path(parameter).asText().equals(wanted.toString()));
    }
}
