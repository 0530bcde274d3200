package io.muster.simulator.maas;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import io.muster.simulator.maas.control.MaasAct;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Machines and their storage as the API shows them. A machine's agent name is never among its fields. */
final class Views {
    private Views() {}

    static ObjectNode machine(Node node) {
        Optional<Node.Event> latest = node.events.stream()
                .filter(event -> !event.level().equals("DEBUG"))
                .reduce((a, b) -> b);

        int slash = node.series.indexOf('/');
        ObjectNode machine = Json.object()
                .put("system_id", node.systemId)
                .put("hostname", node.hostname)
                .put("fqdn", node.hostname + ".maas")
                .put("owner", node.owner)
                .put("locked", node.locked)
                .put("status", node.status.number())
                .put("status_name", node.status.label)
                .put("status_message", latest.map(Views::summary).orElse(null))
                .put("error_description", node.errorDescription)
                .put("power_state", node.powerState())
                .put("power_type", node.powerType())
                .put("ephemeral_deploy", node.defect == MaasAct.Defect.IN_MEMORY)
                .put("current_installation_result_id", node.hasInstallationLog() ? (Integer) node.deployments : null)
                .put(
                        "architecture",
                        node.defect == MaasAct.Defect.OTHER_ARCHITECTURE ? "arm64/generic" : "amd64/generic")
                .put("commissioning_status_name", node.defect == MaasAct.Defect.NOT_COMMISSIONED ? "Failed" : "Passed")
                .put("bios_boot_method", "uefi")
                .put("cpu_count", node.cores)
                .put("memory", node.memoryMib)
                .put("osystem", node.series.substring(0, Math.max(0, slash)))
                .put("distro_series", node.series.substring(slash + 1))
                .put("resource_uri", Routes.uri("machines/" + node.systemId))
                .putPOJO("zone", named("zones", node.zone))
                .putPOJO("pool", named("resourcepool", node.pool))
                .putPOJO("tag_names", node.tags)
                .putPOJO("workload_annotations", node.annotations)
                .putPOJO(
                        "ip_addresses",
                        node.links()
                                .flatMap(link -> Stream.ofNullable(link.address()))
                                .toList());
        return withHardware(machine, node);
    }

    static ObjectNode named(String collection, String name) {
        return Json.object()
                .put("name", name)
                .put("description", "")
                .put("resource_uri", Routes.uri(collection + "/" + name));
    }

    static List<ObjectNode> disks(Node node, Predicate<Disk> wanted) {
        return node.disks.stream().filter(wanted).map(disk -> disk(node, disk)).toList();
    }

    static ObjectNode disk(Node node, Disk disk) {
        return volume(node, disk, disk)
                .put("name", disk.name)
                .put("type", disk.virtual ? "virtual" : "physical")
                .put("model", disk.model)
                .put("serial", disk.serial)
                .put("id_path", disk.idPath)
                .put("block_size", 512)
                .put("available_size", disk.available())
                .put("used_size", disk.used())
                .put("partition_table_type", disk.partitions.isEmpty() ? null : "GPT")
                .put("resource_uri", Routes.uri(path(node, disk)))
                .putPOJO("tags", disk.tags)
                .putPOJO(
                        "partitions",
                        disk.partitions.stream()
                                .map(each -> partition(node, disk, each))
                                .toList());
    }

    static ObjectNode partition(Node node, Disk disk, Volume partition) {
        return volume(node, disk, partition)
                .put("type", "partition")
                .put("device_id", disk.id)
                .put("bootable", partition.bootable)
                .put("resource_uri", Routes.uri(path(node, disk) + "/partition/" + partition.id));
    }

    private static ObjectNode withHardware(ObjectNode machine, Node node) {
        return machine.putPOJO(
                        "boot_disk",
                        disks(node, disk -> disk.id == node.bootDisk).stream()
                                .findFirst()
                                .orElse(null))
                .putPOJO("blockdevice_set", disks(node, disk -> true))
                .putPOJO("physicalblockdevice_set", disks(node, disk -> !disk.virtual))
                .putPOJO("virtualblockdevice_set", disks(node, disk -> disk.virtual))
                .putPOJO("interface_set", NetworkViews.nics(node))
                .putPOJO(
                        "boot_interface",
                        node.nics.stream()
                                .filter(nic -> nic.id == node.bootInterface)
                                .map(nic -> NetworkViews.nic(node, nic))
                                .findFirst()
                                .orElse(null));
    }

    private static ObjectNode volume(Node node, Disk disk, Volume volume) {
        Volume.Filesystem filesystem = volume.filesystem;
        return Json.object()
                .put("id", volume.id)
                .put("system_id", node.systemId)
                .put("size", volume.size)
                .put("path", "/dev/disk/by-dname/" + disk.nameOf(volume))
                .set(
                        "filesystem",
                        filesystem == null
                                ? null
                                : Json.object()
                                        .put("fstype", filesystem.type())
                                        .put("label", filesystem.label())
                                        .put("mount_point", filesystem.mountPoint())
                                        .put("mount_options", filesystem.options()));
    }

    private static String summary(Node.Event event) {
        return event.type() + (event.description().isEmpty() ? "" : " - " + event.description());
    }

    private static String path(Node node, Disk disk) {
        return "nodes/" + node.systemId + "/blockdevices/" + disk.id;
    }
}
