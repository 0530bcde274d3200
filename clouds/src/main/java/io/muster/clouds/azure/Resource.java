package io.muster.clouds.azure;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Muster reads of a VM, NIC, public IP or disk. Each has only some of these. */
record Resource(
        String id,
        String name,
        @Nullable String location,
        @Nullable JsonNode tags,
        @Nullable List<String> zones,
        @Nullable String managedBy,
        @Nullable List<String> managedByExtended,
        Properties properties) {
    /** The name of the IP configuration that is on the spec's subnet. Others may be added. */
    static final String OWN_CONFIGURATION = "primary";

    record Listing(List<Resource> value, @Nullable String nextLink) implements Arm.Page<Resource> {}

    record Properties(
            @Nullable String provisioningState,
            @Nullable InstanceView instanceView,
            @Nullable List<IpConfiguration> ipConfigurations,
            @Nullable Reference networkSecurityGroup,
            @Nullable String ipAddress,
            @Nullable Integer diskSizeGB,
            Profiles.@Nullable Hardware hardwareProfile,
            Profiles.@Nullable Storage storageProfile,
            Profiles.@Nullable Guest osProfile,
            Profiles.@Nullable Network networkProfile,
            Profiles.@Nullable Diagnostics diagnosticsProfile,
            @Nullable Reference virtualMachineScaleSet) {}

    record IpConfiguration(@Nullable String name, Addresses properties) {}

    record Addresses(
            @Nullable String privateIPAddress,
            @Nullable Reference publicIPAddress,
            @Nullable Reference subnet,
            @Nullable Boolean primary) {
        Optional<Part> publicIp() {
            return Optional.ofNullable(publicIPAddress).flatMap(ip -> Part.parse(Part.Kind.PUBLIC_IP, ip.id()));
        }
    }

    record Reference(String id) {}

    /** The provisioning state, in lower case. */
    String state() {
        return requireNonNullElse(properties.provisioningState(), "unknown").toLowerCase(Locale.ROOT);
    }

    boolean hasSucceeded() {
        return state().equals("succeeded");
    }

    boolean hasFailed() {
        return state().equals("failed") || state().equals("canceled");
    }

    boolean isDeleting() {
        return state().equals("deleting");
    }

    /** Azure ignores the case of a tag's name. */
    Map<String, String> tagMap() {
        Map<String, String> map = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (tags != null) {
            tags.properties()
                    .forEach(tag -> map.put(tag.getKey(), tag.getValue().asText("")));
        }
        return map;
    }

    Optional<String> zone() {
        return Stream.ofNullable(zones).flatMap(List::stream).findFirst();
    }

    /** Those of a NIC, the main one first. */
    List<Addresses> configurations() {
        return Stream.ofNullable(properties.ipConfigurations())
                .flatMap(List::stream)
                .sorted(Comparator.comparing((IpConfiguration each) -> !OWN_CONFIGURATION.equals(each.name()))
                        .thenComparing(
                                each -> !Boolean.TRUE.equals(each.properties().primary())))
                .map(IpConfiguration::properties)
                .toList();
    }

    /** Those of a VM, the primary one first. */
    List<Part> nics() {
        return Stream.ofNullable(properties.networkProfile())
                .flatMap(network -> network.ids().stream())
                .flatMap(nic -> Part.parse(Part.Kind.NIC, nic).stream())
                .toList();
    }

    /** Those of a VM, its system's first. */
    List<Profiles.Disk> disks() {
        return Stream.ofNullable(properties.storageProfile())
                .flatMap(storage -> Stream.concat(
                        Stream.ofNullable(storage.osDisk()),
                        Stream.ofNullable(storage.dataDisks()).flatMap(List::stream)))
                .toList();
    }

    InstanceView view() {
        return requireNonNullElse(properties.instanceView(), InstanceView.NONE);
    }
}
