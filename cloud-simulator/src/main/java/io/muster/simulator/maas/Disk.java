package io.muster.simulator.maas;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block device, physical or made by a layout. */
final class Disk extends Volume {
    static final long MIB = 1024 * 1024;
    static final long ALIGNMENT = 4 * MIB;
    private static final long TABLE_SIZE = 5 * MIB;

    String name = "";
    boolean virtual;
    List<String> tags = List.of();
    List<Volume> partitions = new ArrayList<>();

    @Nullable
    String idPath;

    @Nullable
    String model;

    @Nullable
    String serial;

    static Disk of(long id, String name, long size) {
        Disk disk = new Disk();
        disk.id = id;
        disk.name = name;
        disk.size = size;
        return disk;
    }

    long used() {
        if (filesystem != null) {
            return size;
        }
        return partitions.isEmpty()
                ? 0
                : TABLE_SIZE + partitions.stream().mapToLong(each -> each.size).sum();
    }

    long available() {
        return aligned(size - Math.max(used(), TABLE_SIZE));
    }

    Volume addPartition(long partitionId, long bytes) {
        if (aligned(bytes) > available() || aligned(bytes) == 0) {
            throw Form.invalid("size", "Partition cannot be saved; not enough free space on the block device.");
        }
        Volume partition = new Volume();
        partition.id = partitionId;
        partition.size = aligned(bytes);
        partitions.add(partition);
        return partition;
    }

    String nameOf(Volume volume) {
        return volume instanceof Disk ? name : name + "-part" + (partitions.indexOf(volume) + 1);
    }

    private static long aligned(long bytes) {
        return bytes / ALIGNMENT * ALIGNMENT;
    }
}
