package io.muster.clouds.openstack;

import io.muster.core.diagnosis.Operation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How much room the project has left, from the services that keep its quotas. */
final class Quotas {
    static final String INSTANCES = "instances";
    static final String CORES = "cores";
    static final String RAM = "ram";
    static final String PORTS = "ports";
    static final String FLOATING_IPS = "floatingips";
    static final String VOLUMES = "volumes";
    static final String GIGABYTES = "gigabytes";

    /** Nova's and Cinder's answer. */
    record LimitsReply(Limits limits) {}

    record Limits(Map<String, Long> absolute) {}

    /** The names in {@link Limits} of a resource's figures. */
    private record Figures(String resource, String most, String used) {}

    record NetworkReply(NetworkQuota quota) {}

    record NetworkQuota(@Nullable Usage port, @Nullable Usage floatingip) {}

    record Usage(long limit, long used, long reserved) {}

    private static final List<Figures> COMPUTE = List.of(
            new Figures(INSTANCES, "maxTotalInstances", "totalInstancesUsed"),
            new Figures(CORES, "maxTotalCores", "totalCoresUsed"),
            new Figures(RAM, "maxTotalRAMSize", "totalRAMUsed"));
    private static final List<Figures> STORAGE = List.of(
            new Figures(VOLUMES, "maxTotalVolumes", "totalVolumesUsed"),
            new Figures(GIGABYTES, "maxTotalVolumeGigabytes", "totalGigabytesUsed"));

    private final Api nova;
    private final Api neutron;
    private final Api cinder;

    Quotas(Api nova, Api neutron, Api cinder) {
        this.nova = nova;
        this.neutron = neutron;
        this.cinder = cinder;
    }

    Map<String, Long> headroom(Set<String> resources) {
        Map<String, Long> room = new TreeMap<>();
        room.putAll(fromLimits(nova, COMPUTE, resources));
        room.putAll(fromLimits(cinder, STORAGE, resources));
        if ((resources.contains(PORTS) || resources.contains(FLOATING_IPS)) && neutron.exists()) {
            ask(neutron, NetworkReply.class, "quotas", neutron.projectId(), "details.json")
                    .ifPresent(reply -> {
                        put(room, PORTS, reply.quota().port());
                        put(room, FLOATING_IPS, reply.quota().floatingip());
                    });
        }
        return room;
    }

    private static Map<String, Long> fromLimits(Api service, List<Figures> kept, Set<String> resources) {
        Map<String, Long> room = new TreeMap<>();
        if (kept.stream().map(Figures::resource).anyMatch(resources::contains) && service.exists()) {
            Map<String, Long> absolute = ask(service, LimitsReply.class, "limits")
                    .map(reply -> reply.limits().absolute())
                    .orElse(Map.of());
            for (Figures figures : kept) {
                Long most = absolute.get(figures.most());
                Long used = absolute.get(figures.used());
                put(room, figures.resource(), most == null || used == null ? null : new Usage(most, used, 0));
            }
        }
        return room;
    }

    private static void put(Map<String, Long> room, String resource, @Nullable Usage usage) {
        if (usage != null) {
            room.put(
                    resource,
                    usage.limit() < 0 ? Long.MAX_VALUE : Math.max(0, usage.limit() - usage.used() - usage.reserved()));
        }
    }

    private static <T> Optional<T> ask(Api service, Class<T> type, String... path) {
        return service.getIfOffered(Operation.OBSERVE, service.url(Operation.OBSERVE, path), type);
    }
}
