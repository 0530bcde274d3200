package io.muster.simulator.maas;

import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.maas.Routes.Signed;
import io.muster.simulator.maas.Volume.Filesystem;
import java.util.Optional;

/** Storage layouts, block devices and partitions. */
record StorageApi(Nodes nodes) {
    static final String DISK = "nodes/{node}/blockdevices/{disk}";
    static final String PARTITION = DISK + "/partition/{partition}";

    void register(Routes routes) {
        routes.addForNode("setStorageLayout", "POST machines/{node} set_storage_layout", this::setLayout);
        routes.addForNode(
                "listBlockDevices",
                "GET nodes/{node}/blockdevices",
                (request, node) -> Reply.ok(Views.disks(node, disk -> true)));
        routes.addForNode("createBlockDevice", "POST nodes/{node}/blockdevices", this::createDisk);
        routes.addForNode("deleteBlockDevice", "DELETE " + DISK, StorageApi::deleteDisk);
        routes.addForNode("setBootDisk", "POST " + DISK + " set_boot_disk", StorageApi::setBootDisk);
        routes.addForNode("createPartition", "POST " + DISK + "/partitions", this::createPartition);
        routes.addForNode("deletePartition", "DELETE " + PARTITION, StorageApi::deletePartition);
    }

    static Disk disk(Signed request, Node node) {
        return node.disks.stream()
                .filter(disk -> request.names("disk", disk.id))
                .findFirst()
                .orElseThrow(() -> Routes.noSuch("BlockDevice"));
    }

    static Volume partition(Signed request, Disk disk) {
        return disk.partitions.stream()
                .filter(partition -> request.names("partition", partition.id))
                .findFirst()
                .orElseThrow(() -> new Refusal(404, "Not Found"));
    }

    private Reply setLayout(Signed request, Node node) {
        requireReady(request, node, "Cannot change the storage layout on a machine that is not Ready.");
        new Layouts(nodes).apply(node, request.form().required("storage_layout"));
        return Reply.ok(Views.machine(node));
    }

    /** MAAS does not look at the node's state for this. */
    private Reply createDisk(Signed request, Node node) {
        if (!request.user().isAdministrator()) {
            throw new Refusal(403, "This method is reserved for admin users.");
        }
        Form form = request.form();
        form.required("block_size");
        Disk disk = Disk.of(nodes.newId(), form.required("name"), form.requiredNumber("size"));
        disk.idPath = form.text("id_path").orElse(null);
        disk.model = form.text("model").orElse(null);
        disk.serial = form.text("serial").orElse(null);
        if (disk.idPath == null && (disk.model == null || disk.serial == null)) {
            throw Form.invalid("__all__", "serial/model are required if id_path is not provided.");
        }
        if (node.disks.stream().anyMatch(other -> other.name.equals(disk.name))) {
            throw Form.invalid("__all__", "Block device with this Node config and Name already exists.");
        }
        node.disks.add(disk);
        return Reply.ok(Views.disk(node, disk));
    }

    private static Reply deleteDisk(Signed request, Node node) {
        Disk disk = disk(request, node);
        requireReady(request, node, "Cannot delete block device because the machine is not Ready.");
        refuseIfInGroup(disk, "block device");
        node.disks.remove(disk);
        return Reply.empty(204);
    }

    private static Reply setBootDisk(Signed request, Node node) {
        Disk disk = disk(request, node);
        requireReady(request, node, "Cannot set as boot disk because the machine is not Ready.");
        if (disk.virtual) {
            throw new Refusal(400, "Cannot set a virtual block device as the boot disk.");
        }
        node.bootDisk = disk.id;
        return Reply.text(200, "text/plain", "OK");
    }

    private Reply createPartition(Signed request, Node node) {
        Disk disk = disk(request, node);
        requireReady(request, node, "Cannot create partition because the node is not Ready.");
        Volume partition =
                disk.addPartition(nodes.newId(), request.form().number("size").orElse(disk.available()));
        partition.bootable = request.form().flag("bootable");
        return Reply.ok(Views.partition(node, disk, partition));
    }

    private static Reply deletePartition(Signed request, Node node) {
        Disk disk = disk(request, node);
        requireReady(request, node, "Cannot delete block device because the node is not Ready.");
        Volume partition = partition(request, disk);
        refuseIfInGroup(partition, "partition");
        disk.partitions.remove(partition);
        return Reply.empty(204);
    }

    private static void requireReady(Signed request, Node node, String refusal) {
        request.requireAdministrator();
        node.require(refusal, Status.READY);
    }

    private static void refuseIfInGroup(Volume volume, String noun) {
        Optional.ofNullable(volume.filesystem).flatMap(Filesystem::group).ifPresent(group -> {
            throw new Refusal(400, "Cannot delete " + noun + " because its part of a " + group + ".");
        });
    }
}
