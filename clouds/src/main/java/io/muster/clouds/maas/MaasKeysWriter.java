package io.muster.clouds.maas;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes options as a fleet file has them under {@code maas}, without the defaults. */
final class MaasKeysWriter {
    private MaasKeysWriter() {}

    static ObjectNode write(MaasOptions options) {
        MaasOptions.Selector selector = options.selector();
        ObjectNode keys = Json.MAPPER.createObjectNode();
        put(keys, "hostname", selector.hostname());
        put(keys, "tags", selector.tags());
        put(keys, "pool", selector.pool());
        put(keys, "cores", selector.cores());
        put(keys, "memory", selector.memoryMib() == null ? null : memory(selector.memoryMib()));
        put(keys, "deploy", options.deploy() ? null : false);
        put(keys, "erase", erase(options.erase()));
        put(keys, "storage", options.storage() == null ? null : storage(options.storage()));
        put(
                keys,
                "interfaces",
                options.interfaces().stream().map(MaasKeysWriter::nic).toList());
        return keys;
    }

    private static String memory(int mib) {
        return mib % 1024 == 0 ? mib / 1024 + "GiB" : mib + "MiB";
    }

    private static @Nullable Object erase(MaasOptions.Erase erase) {
        return switch (erase) {
            case NONE -> null;
            case FULL -> true;
            case QUICK, SECURE -> erase.id();
        };
    }

    private static ObjectNode storage(MaasStorage storage) {
        ObjectNode keys = Json.MAPPER.createObjectNode();
        put(keys, "layout", storage.layout() == null ? null : storage.layout().id());
        put(keys, "bootDisk", storage.bootDisk());
        put(keys, "disks", storage.disks().stream().map(MaasKeysWriter::disk).toList());
        return keys;
    }

    private static ObjectNode disk(MaasStorage.Disk disk) {
        ObjectNode keys = Json.MAPPER.createObjectNode().put("name", disk.name());
        put(keys, "add", disk.add());
        put(
                keys,
                "partitions",
                disk.partitions().stream().map(MaasKeysWriter::partition).toList());
        return withFilesystem(keys, disk.filesystem());
    }

    private static ObjectNode partition(MaasStorage.Partition partition) {
        ObjectNode keys = Json.MAPPER.createObjectNode();
        put(keys, "sizeGb", partition.sizeGb());
        return withFilesystem(keys, partition.filesystem());
    }

    private static ObjectNode withFilesystem(ObjectNode keys, MaasStorage.@Nullable Filesystem filesystem) {
        if (filesystem != null) {
            put(keys, "format", filesystem.format().id());
            put(keys, "mount", filesystem.mount());
            put(keys, "mountOptions", filesystem.mountOptions());
        }
        return keys;
    }

    private static ObjectNode nic(MaasInterface nic) {
        ObjectNode keys = Json.MAPPER.createObjectNode().put("name", nic.name());
        put(keys, "mac", nic.mac());
        if (nic.kind() == MaasInterface.Kind.BOND) {
            ObjectNode bond = keys.putObject(nic.kind().id());
            put(bond, "parents", nic.parents());
            put(bond, "mode", nic.bondMode());
        } else if (nic.kind() != MaasInterface.Kind.PHYSICAL) {
            put(keys.putObject(nic.kind().id()).put("parent", nic.parents().get(0)), "id", nic.vlanId());
        }
        put(keys, "mtu", nic.mtu());
        List<ObjectNode> links = nic.links().stream().map(MaasKeysWriter::link).toList();
        links.stream().findFirst().ifPresent(keys::setAll);
        put(keys, "links", links.stream().skip(1).toList());
        return keys;
    }

    private static ObjectNode link(MaasInterface.Link link) {
        ObjectNode keys = Json.MAPPER.createObjectNode();
        boolean isImplied = link.mode() == MaasInterface.Mode.AUTO || link.address() != null;
        put(keys, "subnet", link.subnet());
        put(keys, "mode", isImplied ? null : link.mode().id());
        put(keys, "address", link.address());
        return keys;
    }

    /** Null and an empty list stand for a key that is left out. */
    private static void put(ObjectNode keys, String key, @Nullable Object value) {
        if (value != null && !value.equals(List.of())) {
            keys.set(key, Json.MAPPER.valueToTree(value));
        }
    }
}
