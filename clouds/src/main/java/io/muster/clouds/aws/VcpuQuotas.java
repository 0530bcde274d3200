package io.muster.clouds.aws;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import software.amazon.awssdk.services.ec2.model.Tenancy;

/**
 * How many more vCPUs the account may run. AWS gives each limit, and the use is counted here. What is left out of the count, such as an
 * unused capacity reservation, makes the room seem larger, which costs a refused launch and never holds a machine back.
 */
record VcpuQuotas(ServiceQuotas limits, Instances instances, Catalog catalog) {
    /** By the names of {@link Demand}. Spot instances of the P family are under more than one quota, and so are left out. */
    private static final Map<String, String> CODES = Map.ofEntries(
            Map.entry("standard vcpus", "L-1216C47A"),
            Map.entry("standard spot vcpus", "L-34B43A08"),
            Map.entry("dl vcpus", "L-6E869C2A"),
            Map.entry("dl spot vcpus", "L-85EED4F7"),
            Map.entry("f vcpus", "L-74FC7D96"),
            Map.entry("f spot vcpus", "L-88CF9481"),
            Map.entry("g vcpus", "L-DB2E81BA"),
            Map.entry("g spot vcpus", "L-3819A6DF"),
            Map.entry("high-memory vcpus", "L-43DA4232"),
            Map.entry("hpc vcpus", "L-F7808C92"),
            Map.entry("inf vcpus", "L-1945791B"),
            Map.entry("inf spot vcpus", "L-B5D1601B"),
            Map.entry("p vcpus", "L-417A185B"),
            Map.entry("trn vcpus", "L-2C3B7624"),
            Map.entry("trn spot vcpus", "L-6B0D517C"),
            Map.entry("x vcpus", "L-7295265B"),
            Map.entry("x spot vcpus", "L-E3A00192"));

    Map<String, Long> headroom(Set<String> resources) {
        Map<String, Long> room = new TreeMap<>();
        resources.forEach(resource -> Optional.ofNullable(CODES.get(resource))
                .flatMap(limits::valueOf)
                .ifPresent(limit -> room.put(resource, limit)));
        for (Ec2Instance instance : room.isEmpty() ? List.<Ec2Instance>of() : instances.switchedOn()) {
            String type = instance.described().instanceTypeAsString();
            if (type != null && isUnderAQuota(instance)) {
                room.computeIfPresent(
                        Demand.vcpuQuota(type, instance.isSpot()),
                        (resource, left) ->
                                Math.max(0, left - catalog.type(type).vCpuInfo().defaultVCpus()));
            }
        }
        return room;
    }

    /** A dedicated host and a capacity block have limits of their own. */
    private static boolean isUnderAQuota(Ec2Instance instance) {
        var described = instance.described();
        return (described.placement() == null || described.placement().tenancy() != Tenancy.HOST)
                && (described.instanceLifecycle() == null || instance.isSpot());
    }
}
