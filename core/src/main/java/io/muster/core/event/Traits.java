package io.muster.core.event;

import io.muster.core.spec.Build;
import io.muster.core.spec.Hardware;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Volume;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an instance was like when it was adopted, which its spec is compared with from then on. A thing in the cloud is given as
 * every name that a fleet may call it by, its id included. What is null or empty is not known.
 *
 * @param networks the names of all that it is on
 */
public record Traits(
        List<String> image,
        List<String> size,
        @Nullable Hardware hardware,
        List<String> networks,
        List<List<String>> securityGroups,
        @Nullable String sshKey,
        @Nullable Boolean publicIp,
        List<Disk> disks) {

    /** It {@code goesWithInstance} if the cloud deletes it with that. */
    public record Disk(String id, @Nullable Integer sizeGb, boolean root, boolean goesWithInstance) {}

    /** The keys that the spec gives, and that the instance is known not to satisfy. */
    public List<String> keysUnmetBy(MachineSpec spec, @Nullable String zone) {
        Build build = spec.build();
        Hardware needed = spec.choices().hardware();
        List<String> keys = new ArrayList<>();
        addIf(keys, "image", differ(Stream.ofNullable(build.image()).toList(), image));
        addIf(
                keys,
                "size",
                differ(spec.choices().sizes(), size)
                        || (needed != null
                                && hardware != null
                                && !needed.isMetBy(hardware.cores(), hardware.memoryMib())));
        addIf(
                keys,
                "zone",
                differ(spec.choices().zones(), Stream.ofNullable(zone).toList()));
        addIf(keys, "network", differ(spec.choices().networks(), networks));
        addIf(keys, "securityGroups", !build.securityGroups().isEmpty() && !hasExactly(build.securityGroups()));
        addIf(keys, "sshKey", differ(build.sshKey(), sshKey));
        addIf(keys, "diskGb", differ(Stream.ofNullable(build.diskGb()).toList(), sizes(true)));
        addIf(
                keys,
                "volumes",
                !build.volumes().isEmpty()
                        && !sizes(false)
                                .equals(build.volumes().stream()
                                        .map(Volume::sizeGb)
                                        .sorted()
                                        .toList()));
        addIf(keys, "publicIp", differ(build.publicIp(), publicIp));
        return keys;
    }

    public Traits withSecurityGroups(List<String> names) {
        return hasExactly(names)
                ? this
                : new Traits(
                        image,
                        size,
                        hardware,
                        networks,
                        names.stream().map(List::of).toList(),
                        sshKey,
                        publicIp,
                        disks);
    }

    private boolean hasExactly(List<String> groups) {
        return securityGroups.stream().noneMatch(names -> Collections.disjoint(names, groups))
                && groups.stream().allMatch(group -> securityGroups.stream().anyMatch(names -> names.contains(group)));
    }

    private List<Integer> sizes(boolean root) {
        return disks.stream()
                .filter(disk -> disk.root() == root)
                .flatMap(disk -> Stream.ofNullable(disk.sizeGb()))
                .sorted()
                .toList();
    }

    private static <T> boolean differ(List<T> allowed, List<T> known) {
        return !allowed.isEmpty() && !known.isEmpty() && Collections.disjoint(allowed, known);
    }

    private static boolean differ(@Nullable Object wanted, @Nullable Object known) {
        return wanted != null && known != null && !wanted.equals(known);
    }

    private static void addIf(List<String> keys, String key, boolean unmet) {
        if (unmet) {
            keys.add(key);
        }
    }
}
