package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The keys of each of an entry's {@code volumes}. */
final class VolumeKeys {

    static final int MAX_GB = 65_536;
    static final Keys ALL = new Keys();

    private static final Key<String> NAME = ALL.add(Names.key("name", "Tells it from the machine's other volumes."));
    private static final Key<Integer> SIZE =
            ALL.add(Key.integer("sizeGb", 1, MAX_GB, "Its size. A larger one grows it in place.")
                    .required("a volume needs `sizeGb`"));
    private static final Key<String> TYPE = ALL.add(Key.text("type", "Its type, as the cloud names it."));
    private static final Key<Boolean> KEEP =
            ALL.add(Key.flag("keep", "Whether it outlives the instance, and goes to the next one of this name.")
                    .orElse(false));

    private VolumeKeys() {}

    /** Those that go with the instance, and those that are kept. */
    record Read(List<Volume> own, List<Volume> kept) {}

    static Read read(List<Fields> listed) {
        List<Volume> own = new ArrayList<>();
        List<Volume> kept = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Fields fields : listed) {
            Volume volume = new Volume(requireNonNullElse(SIZE.find(fields), 1), TYPE.find(fields), NAME.find(fields));
            boolean keep = KEEP.read(fields);
            if (keep && !fields.has(NAME.name())) {
                fields.refuse(KEEP.name(), "a kept volume needs a `name`, by which the next instance finds it");
            } else if (volume.name() != null && !names.add(volume.name())) {
                fields.refuse(NAME.name(), "two volumes are named `" + volume.name() + "`");
            }
            fields.refuseUnknownKeys();
            (keep ? kept : own).add(volume);
        }
        return new Read(List.copyOf(own), List.copyOf(kept));
    }

    static List<ObjectNode> write(MachineSpec spec) {
        return Stream.concat(
                        spec.build().volumes().stream().map(Json.MAPPER::<ObjectNode>valueToTree),
                        spec.keptVolumes().stream()
                                .map(volume -> Json.MAPPER
                                        .<ObjectNode>valueToTree(volume)
                                        .put(KEEP.name(), true)))
                .toList();
    }
}
