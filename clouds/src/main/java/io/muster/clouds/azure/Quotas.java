package io.muster.clouds.azure;

import io.muster.core.diagnosis.Operation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a machine takes of the location's quotas, and what is left, under Azure's own names for them. */
record Quotas(Arm arm) {
    private static final String PUBLIC_IPS = "PublicIPAddresses";
    /** One static address of the Standard SKU counts against each of these. */
    private static final List<String> PUBLIC_IP_USAGES = List.of(
            PUBLIC_IPS, "StaticPublicIPAddresses", "StandardSkuPublicIpAddresses", "IPv4StandardSkuPublicIpAddresses");

    record Usages(List<Usage> value, @Nullable String nextLink) implements Arm.Page<Usage> {}

    record Usage(Name name, Long currentValue, Long limit) {}

    record Name(@Nullable String value) {}

    static Map<String, Long> demand(Sizes.Size size, boolean withPublicIp) {
        Map<String, Long> demand = new TreeMap<>(Map.of("virtualMachines", 1L, "cores", size.cores()));
        if (size.family() != null) {
            demand.put(size.family(), size.cores());
        }
        if (withPublicIp) {
            demand.put(PUBLIC_IPS, 1L);
        }
        return demand;
    }

    Map<String, Long> headroom(Set<String> resources) {
        Map<String, Long> left = left("Microsoft.Compute", Arm.COMPUTE);
        if (resources.contains(PUBLIC_IPS)) {
            Map<String, Long> network = left("Microsoft.Network", Arm.NETWORK);
            PUBLIC_IP_USAGES.stream()
                    .flatMap(name -> Stream.ofNullable(network.get(name)))
                    .min(Long::compare)
                    .ifPresent(least -> left.put(PUBLIC_IPS, least));
        }
        Map<String, Long> headroom = new HashMap<>(left);
        resources.forEach(resource ->
                Optional.ofNullable(left.get(resource)).ifPresent(amount -> headroom.put(resource, amount)));
        return headroom;
    }

    /** The catalogue, the usages and the errors do not always spell a family alike. */
    private Map<String, Long> left(String provider, String version) {
        Map<String, Long> left =
                new TreeMap<>(Comparator.comparing(name -> name.replace(" ", ""), String.CASE_INSENSITIVE_ORDER));
        for (Usage usage : arm.list(
                Operation.OBSERVE, arm.url(arm.account().inLocation(provider, "usages"), version), Usages.class)) {
            if (usage.name().value() != null) {
                left.put(
                        usage.name().value(),
                        usage.limit() < 0 ? Long.MAX_VALUE : Math.max(0, usage.limit() - usage.currentValue()));
            }
        }
        return left;
    }
}
