package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.Fields;
import io.muster.core.spec.MaasStorage.Device;
import io.muster.core.spec.MaasStorage.Disk;
import io.muster.core.spec.MaasStorage.Filesystem;
import io.muster.core.spec.MaasStorage.Format;
import io.muster.core.spec.MaasStorage.Layout;
import io.muster.core.spec.MaasStorage.Partition;
import io.muster.core.text.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one {@code maas.storage}. */
final class MaasStorageReader {
    private static final int MAX_DISKS = 64;
    private static final int MAX_PARTITIONS = 16;
    private static final int MAX_SIZE_GB = 1_000_000;

    private final Set<String> mounts = new HashSet<>();

    MaasStorage read(Fields fields) {
        Layout layout = fields.choice("layout", Layout.class);
        String bootDisk = fields.text("bootDisk");
        if (bootDisk != null && !fields.has("layout")) {
            fields.refuse("bootDisk", "`bootDisk` needs a `layout`, or the system would stay on the old boot disk");
        }
        boolean fillsBootDisk = layout != null && layout != Layout.BLANK;
        if (fillsBootDisk) {
            mounts.add("/");
        }
        Map<String, Disk> disks = new TreeMap<>();
        for (Fields entry : fields.children("disks", MAX_DISKS)) {
            Disk disk = disk(entry);
            if (disks.put(disk.name(), disk) != null) {
                entry.refuse("name", "disk " + Texts.quoted(disk.name()) + " is listed twice");
            } else if (fillsBootDisk && disk.name().equals(bootDisk)) {
                entry.refuse("name", "the layout fills the boot disk; to partition it yourself, use `layout: blank`");
            }
        }
        fields.refuseUnknownKeys();
        return new MaasStorage(layout, bootDisk, List.copyOf(disks.values()));
    }

    private Disk disk(Fields fields) {
        List<Partition> partitions = new ArrayList<>();
        List<Fields> entries = fields.children("partitions", MAX_PARTITIONS);
        for (Fields entry : entries) {
            partitions.add(new Partition(entry.integer("sizeGb", 1, MAX_SIZE_GB), filesystem(entry)));
            if (!entry.has("sizeGb") && partitions.size() < entries.size()) {
                entry.refuse("sizeGb", "only the last partition can do without `sizeGb` and take the rest");
            }
            entry.refuseUnknownKeys();
        }
        Disk disk = new Disk(
                fields.requiredText("name"),
                fields.has("add") ? device(fields.child("add")) : null,
                List.copyOf(partitions),
                filesystem(fields));
        if (disk.filesystem() != null && !partitions.isEmpty()) {
            fields.refuse("format", "a disk has `partitions` or a `format`, not both");
        }
        fields.refuseUnknownKeys();
        return disk;
    }

    private static Device device(Fields fields) {
        Device device = new Device(
                requireNonNullElse(fields.integer("sizeGb", 1, MAX_SIZE_GB), 1),
                path(fields, "idPath"),
                fields.text("model"),
                fields.text("serial"));
        if (!fields.has("sizeGb") || !(fields.has("idPath") || (fields.has("model") && fields.has("serial")))) {
            fields.refuse("sizeGb", "`add` needs `sizeGb`, and `idPath` or both `model` and `serial`");
        }
        fields.refuseUnknownKeys();
        return device;
    }

    private @Nullable Filesystem filesystem(Fields fields) {
        Format format = fields.choice("format", Format.class);
        String mount = path(fields, "mount");
        String options = fields.text("mountOptions");
        if (mount != null && !fields.has("format")) {
            fields.refuse("mount", "`mount` needs a `format`");
        } else if (mount != null && format == Format.SWAP) {
            fields.refuse("mount", "swap has no `mount`; it is switched on as it is");
        } else if (mount != null && !mounts.add(mount)) {
            fields.refuse("mount", "something else is mounted at " + Texts.quoted(mount));
        } else if (options != null && !fields.has("mount") && format != Format.SWAP) {
            fields.refuse("mountOptions", "`mountOptions` needs a `mount`");
        }
        return format == null ? null : new Filesystem(format, mount, options);
    }

    private static @Nullable String path(Fields fields, String key) {
        return fields.parsed(key, "an absolute path", text -> Optional.of(text).filter(path -> path.startsWith("/")));
    }
}
