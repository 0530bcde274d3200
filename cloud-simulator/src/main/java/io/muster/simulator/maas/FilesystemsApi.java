package io.muster.simulator.maas;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.maas.Routes.Signed;
import io.muster.simulator.maas.Volume.Filesystem;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Formats and mounts, which are the same for a block device and a partition but for their wording. */
record FilesystemsApi(Node node, Volume volume, Form form) {
    private static final List<String> TYPES =
            List.of("ext2", "ext4", "xfs", "fat32", "vfat", "swap", "ramfs", "tmpfs", "btrfs", "zfsroot");

    static void register(Routes routes) {
        Map<String, Consumer<FilesystemsApi>> edits = Map.of(
                "format", FilesystemsApi::format,
                "unformat", FilesystemsApi::unformat,
                "mount", FilesystemsApi::mount,
                "unmount", FilesystemsApi::unmount);
        edits.forEach((op, edit) -> {
            routes.addForNode(op + "BlockDevice", "POST " + StorageApi.DISK + " " + op, (request, node) -> {
                Disk disk = StorageApi.disk(request, node);
                edit.accept(begin(request, node, disk, op + " block device", "machine"));
                return Reply.ok(Views.disk(node, disk));
            });
            routes.addForNode(op + "Partition", "POST " + StorageApi.PARTITION + " " + op, (request, node) -> {
                Disk disk = StorageApi.disk(request, node);
                Volume partition = StorageApi.partition(request, disk);
                edit.accept(begin(request, node, partition, op + " partition", "node"));
                return Reply.ok(Views.partition(node, disk, partition));
            });
        });
    }

    private static FilesystemsApi begin(Signed request, Node node, Volume volume, String deed, String noun) {
        node.require(
                "Cannot " + deed + " because the " + noun + " is not Ready or Allocated.",
                Status.READY,
                Status.ALLOCATED);
        if (node.status == Status.READY && !request.user().isAdministrator()) {
            throw new Refusal(
                    403, "Cannot " + deed + " because you don't have the permissions on a Ready " + noun + ".");
        }
        return new FilesystemsApi(node, volume, request.form());
    }

    private void format() {
        String type = form.required("fstype");
        if (!TYPES.contains(type)) {
            throw Form.noSuchChoice("fstype", type);
        } else if (volume instanceof Disk disk && !disk.partitions.isEmpty()) {
            throw Form.invalid("__all__", "Cannot format block device with a partition table.");
        } else if (volume.filesystem != null && !TYPES.contains(volume.filesystem.type())) {
            throw new Refusal(
                    400,
                    "Cannot format a " + noun() + " that has a filesystem type of " + volume.filesystem.type() + ".");
        } else if (volume.id == node.bootDisk) {
            throw Form.invalid(
                    "__all__",
                    "Cannot place filesystem directly on the boot disk. Create a partition on the boot disk first and then format the partition.");
        }
        volume.filesystem = new Filesystem(type, form.text("label").orElse(""), null, null);
    }

    private void unformat() {
        Filesystem filesystem = formatted();
        if (filesystem.mountPoint() != null) {
            throw new Refusal(
                    400,
                    "Filesystem is mounted and cannot be unformatted. Unmount the filesystem before unformatting the "
                            + noun() + ".");
        }
        filesystem.group().ifPresent(group -> {
            throw new Refusal(
                    400,
                    "Filesystem is part of a %s, and cannot be unformatted. Remove %s from %s before unformatting the %s."
                            .formatted(group, noun(), group, noun()));
        });
        volume.filesystem = null;
    }

    private void mount() {
        Filesystem filesystem = volume.filesystem;
        if (filesystem == null) {
            throw Form.invalid("__all__", "Cannot mount an unformatted partition or block device.");
        } else if (filesystem.group().isPresent()) {
            throw Form.invalid("__all__", "Filesystem is part of a filesystem group, and cannot be mounted.");
        }
        String point = filesystem.type().equals("swap") ? "none" : form.required("mount_point");
        if (!point.equals("none") && !point.equals(filesystem.mountPoint()) && node.isMounted(point)) {
            throw Form.invalid("__all__", "Another filesystem is already mounted at " + point + ".");
        }
        volume.filesystem = new Filesystem(
                filesystem.type(),
                filesystem.label(),
                point,
                form.text("mount_options").orElse(""));
    }

    private void unmount() {
        Filesystem filesystem = formatted();
        if (filesystem.mountPoint() == null) {
            throw new Refusal(400, "Filesystem is already unmounted.");
        }
        volume.filesystem = new Filesystem(filesystem.type(), filesystem.label(), null, null);
    }

    private Filesystem formatted() {
        if (volume.filesystem == null) {
            throw new Refusal(400, (volume instanceof Disk ? "Block device" : "Partition") + " is not formatted.");
        }
        return volume.filesystem;
    }

    private String noun() {
        return volume instanceof Disk ? "block device" : "partition";
    }
}
