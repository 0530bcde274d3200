package io.muster.simulator.maas;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.maas.Volume.Filesystem;
import java.util.Comparator;
import java.util.List;

/** The standard storage layouts, as a node that boots by UEFI gets them. */
record Layouts(Nodes nodes) {
    static final List<String> NAMES = List.of("bcache", "blank", "flat", "lvm");

    private static final Filesystem ROOT = new Filesystem("ext4", "root", "/", null);

    /** Clears every disk first, and not only the boot disk. */
    void apply(Node node, String layout) {
        if (!NAMES.contains(layout)) {
            throw Form.notOneOf("storage_layout", layout, NAMES);
        }
        node.disks.removeIf(disk -> disk.virtual);
        for (Disk disk : node.disks) {
            disk.partitions.clear();
            disk.filesystem = null;
        }
        if (layout.equals("blank")) {
            return;
        }
        Disk boot = node.disks.stream()
                .filter(disk -> disk.id == node.bootDisk)
                .findFirst()
                .orElseThrow(
                        () -> new Refusal(400, "Machine is missing a boot disk; no storage layout can be applied."));
        partition(boot, 512 * Disk.MIB, new Filesystem("fat32", "efi", "/boot/efi", null)).bootable = true;
        switch (layout) {
            case "flat" -> partition(boot, boot.available(), ROOT);
            case "lvm" -> rootOn(node, boot, "lvm-pv", "vgroot-lvroot");
            default -> bcache(node, boot);
        }
    }

    private void bcache(Node node, Disk boot) {
        Disk cache = node.disks.stream()
                .filter(disk -> disk.id != boot.id && disk.tags.contains("ssd"))
                .min(Comparator.comparingLong(disk -> disk.size))
                .orElseThrow(
                        () -> new Refusal(
                                400,
                                "Failed to configure storage layout 'bcache': Node doesn't have an available cache device to setup bcache."));
        partition(boot, 1024 * Disk.MIB, new Filesystem("ext4", "boot", "/boot", null)).bootable = true;
        partition(cache, cache.available(), new Filesystem("bcache-cache", null, null, null));
        rootOn(node, boot, "bcache-backing", "bcache0");
    }

    private void rootOn(Node node, Disk boot, String memberType, String name) {
        Volume member = partition(boot, boot.available(), new Filesystem(memberType, null, null, null));
        Disk root = Disk.of(nodes.newId(), name, member.size - Disk.ALIGNMENT);
        root.virtual = true;
        root.filesystem = ROOT;
        node.disks.add(root);
    }

    private Volume partition(Disk disk, long size, Filesystem filesystem) {
        Volume partition = disk.addPartition(nodes.newId(), size);
        partition.filesystem = filesystem;
        return partition;
    }
}
