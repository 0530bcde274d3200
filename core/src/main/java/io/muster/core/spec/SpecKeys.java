package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.files.Mistakes;
import io.muster.core.files.Node;
import io.muster.core.json.Json;
import io.muster.core.text.Durations;
import io.muster.core.text.Texts;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of a fleet entry that make up its spec. Reading, the JSON Schema and the comparison of two specs come from these. */
public final class SpecKeys {
    private static final int MAX_CHOICES = 16;
    private static final int MAX_PRIORITY = 1000;
    private static final int MAX_LABELS = 40;
    private static final int MAX_LABEL_KEY = 128;
    private static final Pattern RESERVED_LABEL = Pattern.compile("(?i)muster[-:_.].*");

    static final Keys ALL = new Keys();

    /** For each key, its value in a spec, as a file would give it. Null, false and an empty list stand for no value. */
    private static final Map<String, Function<MachineSpec, @Nullable Object>> VALUES = new LinkedHashMap<>();

    /** For the keys that an instance is made from, what must be equal for it to satisfy another spec. */
    private static final Map<String, Function<Build, @Nullable Object>> FIXED = new LinkedHashMap<>();

    static final Key<String> ACCOUNT =
            compared(MachineSpec::account, Key.requiredText("account", "An account of the accounts file."));
    private static final Key<String> IMAGE = compared(
            spec -> spec.build().image(), Key.text("image", "A name or id, in the form that the cloud's page gives."));
    private static final Key<List<String>> SIZE = compared(
            spec -> spec.choices().hardware() == null
                    ? oneOrAll(spec.choices().sizes())
                    : HardwareKeys.write(spec.choices().hardware()),
            Key.names(
                            "size",
                            MAX_CHOICES,
                            "One size, a list in order of preference, or the cores and memory that it needs. Every place is tried before the next size.")
                    .orMapping(HardwareKeys.ALL));
    private static final Key<List<String>> ZONE = compared(
            spec -> oneOrAll(spec.choices().zones()),
            Key.names("zone", MAX_CHOICES, "One zone, or a list in order of preference."));
    private static final Key<List<String>> NETWORK = compared(
            spec -> oneOrAll(spec.choices().networks()),
            Key.names(
                    "network", MAX_CHOICES, "One network or subnet, by name or id, or a list in order of preference."));
    static final Key<Boolean> SPREAD = compared(
            spec -> spec.choices().firstPlace() == 0 ? null : spec.choices().firstPlace() + 1,
            Key.flag("spread", "Machine N starts at the Nth place.").orElse(false));
    static final Key<Integer> FIRST_PLACE = ALL.add(Key.integer(
            "firstPlace", 1, MAX_CHOICES * MAX_CHOICES, "Start at the Nth place, as machine N of a `spread` does."));
    private static final Key<Fields> LABELS = compared(
            MachineSpec::labels,
            Key.texts("labels", MAX_LABELS, 4096, "Also set as the cloud's tags or metadata.")
                    .alsoInSchema("""
            "propertyNames": {"pattern": "^[^=]{1,128}$", "not": {"pattern": "^[Mm][Uu][Ss][Tt][Ee][Rr][-:_.]"}}"""));
    private static final Key<Duration> GIVE_UP_AFTER = compared(
            spec -> written(spec.giveUpAfter()),
            Key.duration(
                    "giveUpAfter",
                    "Such as 30m or 1h30m: clean up and fail if it is not provisioned by then. By default it waits for as long as it takes."));
    private static final Key<Boolean> PROTECT = compared(
            MachineSpec::protect,
            Key.flag("protect", "Refuse to destroy or replace it until it is applied without this.")
                    .orElse(false));
    private static final Key<WhenBusy> WHEN_BUSY = compared(
            spec -> spec.whenBusy() == WhenBusy.WAIT ? null : spec.whenBusy(),
            Key.choice("whenBusy", WhenBusy.class, "What to do while a node or other resource is in the wrong state.")
                    .orElse(WhenBusy.WAIT));

    private static final Key<Fields> READY = compared(
            spec -> ReadyKeys.write(spec.ready()),
            Key.mapping("ready", ReadyKeys.ALL, "How to tell that it is of use, once it runs."));
    private static final Key<Duration> TTL = compared(
            spec -> written(spec.ttl()),
            Key.duration("ttl", "Such as 8h: destroy it this long after it was first asked for."));
    private static final Key<Integer> PRIORITY = compared(
            spec -> spec.priority() == 0 ? null : spec.priority(),
            Key.integer("priority", -MAX_PRIORITY, MAX_PRIORITY, "The highest gets freed quota or capacity first.")
                    .orElse(0));
    static final Key<String> ADOPT = compared(
            MachineSpec::adopt, Key.text("adopt", "The id of an instance to take over, in place of making one."));

    private static final Key<List<String>> SECURITY_GROUPS = fixed(
            spec -> spec.build().securityGroups().stream().sorted().toList(),
            build -> Set.copyOf(build.securityGroups()),
            Key.names("securityGroups", 32, "By name or id. They change in place."));
    private static final Key<String> SSH_KEY = fixed(
            Build::sshKey,
            Key.text("sshKey", "A key pair's name or, where the cloud has none, the public key itself."));
    private static final Key<Integer> DISK_GB =
            fixed(Build::diskGb, Key.integer("diskGb", 1, VolumeKeys.MAX_GB, "The root disk's size."));
    private static final Key<String> DISK_TYPE =
            fixed(Build::diskType, Key.text("diskType", "The root disk's type, as the cloud names it."));
    private static final Key<List<Fields>> VOLUMES = fixed(
            VolumeKeys::write,
            build -> build.volumes().stream().map(Volume::unnamed).toList(),
            Key.mappings(
                    "volumes",
                    VolumeKeys.ALL,
                    24,
                    "Data disks. They are deleted with the instance, unless they are kept."));
    private static final Key<Boolean> PUBLIC_IP = fixed(
            spec -> spec.build().publicIp() == null
                    ? null
                    : BooleanNode.valueOf(spec.build().publicIp()),
            Build::wantsPublicIp,
            Key.flag("publicIp", "Whether it gets a public address. By default that is left to the cloud."));
    static final Key<String> USER_DATA = fixed(
            Build::userData,
            Key.script("userData", "Encrypted as it is read, and shown nowhere. In YAML, write it after `|`.")
                    .alsoInSchema("\"maxLength\": " + UserData.MAX_BYTES));

    static final Key<Boolean> EXPAND = fixed(
            Build::expand,
            Key.flag("expand", "Fill ${muster.name}, ${muster.uid} and ${muster.readyUrl} in the user data.")
                    .orElse(false));

    private SpecKeys() {}

    static MachineSpec read(Fields entry, @Nullable Secret userData, CloudOptions options) {
        Hardware hardware = entry.isMapping(SIZE.name()) ? HardwareKeys.read(entry) : null;
        Choices choices = new Choices(
                        hardware == null ? SIZE.read(entry) : List.of(),
                        ZONE.read(entry),
                        NETWORK.read(entry),
                        0,
                        hardware)
                .startingAt(requireNonNullElse(FIRST_PLACE.find(entry), 1) - 1);
        VolumeKeys.Read volumes = VolumeKeys.read(VOLUMES.read(entry));
        Build build = new Build(
                IMAGE.find(entry),
                SECURITY_GROUPS.read(entry),
                SSH_KEY.find(entry),
                DISK_GB.find(entry),
                DISK_TYPE.find(entry),
                volumes.own(),
                PUBLIC_IP.find(entry),
                userData,
                options,
                EXPAND.read(entry));
        MachineSpec spec = new MachineSpec(
                ACCOUNT.read(entry),
                choices,
                build,
                labels(entry),
                GIVE_UP_AFTER.find(entry),
                PROTECT.read(entry),
                WHEN_BUSY.read(entry),
                volumes.kept(),
                ReadyKeys.read(entry, READY.read(entry)),
                TTL.find(entry),
                PRIORITY.read(entry),
                ADOPT.find(entry));
        refuseContradictions(spec, entry);
        return spec;
    }

    /** Every key's value, with secrets still sealed. The cloud's own key comes last. */
    static Map<String, JsonNode> values(MachineSpec spec) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        VALUES.forEach((key, part) -> Optional.ofNullable(part.apply(spec))
                .filter(value -> !value.equals(false))
                .ifPresent(value -> values.put(key, Json.MAPPER.valueToTree(value))));
        values.put(spec.cloud().id(), spec.cloud().dialect().write(spec.build().options()));
        values.values().removeIf(value -> value.isContainerNode() && value.isEmpty());
        return values;
    }

    /** For labels that were added after the spec was read. */
    public static Optional<String> whyLabelsCannotBeSet(MachineSpec spec) {
        Mistakes mistakes = new Mistakes();
        spec.cloud().dialect().checkLabels(spec, Fields.of(new Node.Mapping(1, List.of()), "labels", mistakes));
        return spec.labels().size() > MAX_LABELS
                ? Optional.of("A machine has at most " + MAX_LABELS + " labels.")
                : mistakes.all().stream()
                        .findFirst()
                        .map(mistake -> "The " + mistake.message().replaceFirst("^a ", "") + ".");
    }

    /** The keys in which the two differ. */
    public static List<String> changed(MachineSpec before, MachineSpec after) {
        Map<String, JsonNode> old = values(before);
        Map<String, JsonNode> now = values(after);
        List<String> fixed = fixedAndChanged(before.build(), after.build());
        Stream<String> others = VALUES.keySet().stream()
                .filter(key -> !key.equals(PUBLIC_IP.name()) && !Objects.equals(old.get(key), now.get(key)));
        return Stream.concat(others, fixed.stream()).distinct().toList();
    }

    /** Those of them, other than {@code image}, that an instance is made from. */
    public static List<String> fixedAndChanged(Build before, Build after) {
        return Stream.concat(
                        differing(FIXED, before, after),
                        differing(Map.of(after.options().kind().id(), Build::options), before, after))
                .toList();
    }

    private static <S> Stream<String> differing(Map<String, Function<S, @Nullable Object>> parts, S before, S after) {
        return parts.entrySet().stream()
                .filter(part -> !Objects.equals(
                        part.getValue().apply(before), part.getValue().apply(after)))
                .map(Map.Entry::getKey);
    }

    private static <T> Key<T> compared(Function<MachineSpec, @Nullable Object> part, Key<T> key) {
        VALUES.put(key.name(), part);
        return ALL.add(key);
    }

    private static <T> Key<T> fixed(Function<Build, @Nullable Object> part, Key<T> key) {
        return fixed(spec -> part.apply(spec.build()), part, key);
    }

    private static <T> Key<T> fixed(
            Function<MachineSpec, @Nullable Object> value, Function<Build, @Nullable Object> part, Key<T> key) {
        FIXED.put(key.name(), part);
        return compared(value, key);
    }

    private static Object oneOrAll(List<String> names) {
        return names.size() == 1 ? names.get(0) : names;
    }

    private static @Nullable String written(@Nullable Duration duration) {
        return duration == null ? null : Durations.format(duration);
    }

    private static void refuseContradictions(MachineSpec spec, Fields entry) {
        if (spec.ttl() != null && spec.protect()) {
            entry.refuse(TTL.name(), "`ttl` would destroy it, which `protect` forbids; give one of the two");
        }
        if (spec.adopt() != null && !spec.keptVolumes().isEmpty()) {
            entry.refuse(VOLUMES.name(), "`keep` cannot go with `adopt`, which changes nothing but tags");
        }
        if (entry.has(FIRST_PLACE.name()) && SPREAD.read(entry)) {
            entry.refuse(FIRST_PLACE.name(), "`firstPlace` cannot go with `spread`, which sets it for each machine");
        }
    }

    static Map<String, String> labels(Fields entry) {
        Fields fields = LABELS.read(entry);
        if (fields.keys().size() > MAX_LABELS) {
            entry.refuse("labels", "a machine has at most " + MAX_LABELS + " labels");
            return Map.of();
        }
        Map<String, String> labels = new TreeMap<>();
        for (String key : fields.keys()) {
            String given = fields.verbatim(key);
            if (given == null) {
                continue;
            }
            String value = Texts.trimmed(given);
            if (key.isEmpty() || key.length() > MAX_LABEL_KEY || key.contains("=")) {
                fields.refuse(key, "a label's key has 1 to " + MAX_LABEL_KEY + " characters, and no `=`");
            } else if (RESERVED_LABEL.matcher(key).matches()) {
                fields.refuse(
                        key, "label " + Texts.quoted(key) + " is reserved: Muster marks its instances with such keys");
            } else if (!Texts.isOneLine(key) || !Texts.isOneLine(value)) {
                fields.refuse(key, "label " + Texts.quoted(key) + " must be one line of text");
            }
            labels.put(key, value);
        }
        return Collections.unmodifiableMap(labels);
    }
}
