package io.muster.clouds.aws;

import io.muster.core.spec.Volume;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an instance takes of EC2's quotas. An error says only that "vcpus" or "storage" ran out, and the hold then takes
 * the longest name here that ends in that word.
 */
final class Demand {
    /** The families that have a vCPU quota of their own, by the letters before a type's first digit. */
    private static final Map<String, String> FAMILIES = Map.ofEntries(
            Map.entry("dl", "dl"),
            Map.entry("f", "f"),
            Map.entry("g", "g"),
            Map.entry("gr", "g"),
            Map.entry("vt", "g"),
            Map.entry("hpc", "hpc"),
            Map.entry("inf", "inf"),
            Map.entry("p", "p"),
            Map.entry("trn", "trn"),
            Map.entry("u", "high-memory"),
            Map.entry("x", "x"));

    private Demand() {}

    static Map<String, Long> of(String type, long vcpus, boolean spot, List<Volume> volumes) {
        Map<String, Long> storage = new TreeMap<>();
        volumes.forEach(volume -> storage.merge(NewInstance.typeOf(volume), (long) volume.sizeGb(), Long::sum));
        Map<String, Long> demand = new TreeMap<>(toRun(type, vcpus, spot));
        storage.forEach((volumeType, gigabytes) -> demand.put(volumeType + " storage", gigabytes));
        // With several types it stays unknown which one ran out, and only machines with the same mix are sure to fail
        // too.
        demand.put(
                String.join("+", storage.keySet()) + " storage",
                volumes.stream().mapToLong(Volume::sizeGb).sum());
        demand.put("interfaces", 1L);
        return demand;
    }

    /** What an instance that exists takes while it runs. */
    static Map<String, Long> toRun(String type, long vcpus, boolean spot) {
        return new TreeMap<>(Map.of(vcpuQuota(type, spot), vcpus, type + " instances", 1L));
    }

    static String vcpuQuota(String type, boolean spot) {
        return FAMILIES.getOrDefault(type.replaceFirst("[^a-z].*", ""), "standard") + (spot ? " spot" : "") + " vcpus";
    }
}
