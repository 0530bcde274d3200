package io.muster.clouds.maas;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.clouds.common.CloudProvider;
import io.muster.clouds.common.accounts.AccountReader;
import io.muster.clouds.maas.MaasOptions.Erase;
import io.muster.clouds.maas.MaasOptions.Selector;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.CloudOptions;
import io.muster.core.spec.Dialect;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.RequestReader;
import io.muster.core.spec.Vault;
import io.muster.core.text.Named;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

public final class MaasProvider implements CloudProvider {
    static final CloudKind CLOUD = new CloudKind("maas");
    private static final Keys KEYS = new Keys(MaasNetworkReader.KEYS);
    private static final Key<String> HOSTNAME = KEYS.add(Key.text("hostname", "One node, in place of constraints."));
    private static final Key<List<String>> TAGS = KEYS.add(Key.names("tags", 32, "The node must have all of them."));
    private static final Key<String> POOL = KEYS.add(Key.text("pool", "The node's resource pool."));
    private static final Key<Integer> CORES = KEYS.add(Key.integer("cores", 1, 100_000, "At least this many."));
    private static final Key<Integer> LEAST_MEMORY = KEYS.add(Key.parsed(
                    "memory",
                    "[1-9][0-9]{3,8}|[1-9][0-9]{0,8} ?(M|MiB)|[1-9][0-9]{0,5} ?(G|GiB)",
                    "an amount such as 64GiB, or a number of MiB from 1000",
                    MaasProvider::mebibytes,
                    "At least this much: such as 64GiB, or a number of MiB.")
            .alsoInSchema("\"type\": [\"string\", \"integer\", \"null\"], \"minimum\": 1000"));
    private static final Key<Boolean> DEPLOY =
            KEYS.add(Key.flag("deploy", "If false, the node is only configured, and ends Allocated.")
                    .orElse(true));
    private static final Key<Erase> ERASE = KEYS.add(Key.choice(
                    "erase",
                    List.of(true, false, "true", "false", "yes", "no", "on", "off", "none", "quick", "secure", "full"),
                    "true, false, quick or secure",
                    MaasProvider::erase,
                    "Whether, or how, its disks are erased when it is released.")
            .orElse(Erase.NONE));
    private static final Key<Fields> STORAGE =
            KEYS.add(Key.mapping("storage", MaasStorageReader.KEYS, "The node's storage."));
    private static final int MAX_LABEL_VALUE = 4096;
    private static final Pattern MEMORY =
            Pattern.compile("(?i)([1-9][0-9]{0,8}) ?(?:M|MiB)?|([1-9][0-9]{0,5}) ?(?:G|GiB)");

    /** {@code memory: 64} surely means GiB, and as MiB any node would satisfy it. */
    private static final Pattern MEMORY_IN_DOUBT = Pattern.compile("[0-9]{1,3}");

    /** MAAS takes a parameter named {@code op} for the call's own. */
    private static final Pattern ANNOTATION_KEY = Pattern.compile("(?!op$)[\\w.-]+");

    private static final String OWN_DISKS = "a node has the disks that it has: lay them out under `maas.storage`";
    private static final Map<String, String> REFUSED = new TreeMap<>(Map.of(
            "network",
            "a node is cabled already: link its interfaces to subnets under `maas.interfaces`",
            "securityGroups",
            "there is no firewall to put them in",
            "sshKey",
            "a node gets the SSH keys of the API key's user; add others through `userData`",
            "diskGb",
            OWN_DISKS,
            "diskType",
            OWN_DISKS,
            "volumes",
            OWN_DISKS));

    @Override
    public CloudKind cloud() {
        return CLOUD;
    }

    @Override
    public AccountReader accountReader() {
        return new MaasAccountReader();
    }

    @Override
    public Keys keys() {
        return KEYS;
    }

    @Override
    public Class<MaasOptions> optionsType() {
        return MaasOptions.class;
    }

    @Override
    public CloudOptions options(Fields own, Vault vault) {
        return new MaasOptions(
                selector(own),
                DEPLOY.read(own),
                ERASE.read(own),
                own.has("storage") ? new MaasStorageReader().read(STORAGE.read(own)) : null,
                MaasNetworkReader.read(own));
    }

    @Override
    public ObjectNode write(CloudOptions options) {
        return MaasKeysWriter.write((MaasOptions) options);
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
        checkSize(spec, entry);
        if (spec.adopt() != null) {
            checkAdoption(spec, entry);
        }
        REFUSED.forEach((key, reason) -> {
            if (entry.has(key)) {
                entry.refuse(key, "`" + key + "` cannot be honoured on maas, where " + reason);
            }
        });
        if (spec.build().wantsPublicIp()) {
            entry.refuse(
                    "publicIp",
                    "`publicIp` cannot be honoured on maas: link an interface to a public subnet under `maas.interfaces`");
        }
        if (spec.build().options() instanceof MaasOptions options && fitsOneNodeOnly(options) && isForMany(entry)) {
            entry.refuse(
                    "count", "`count` cannot go with a `hostname`, `mac` or `address`, which only one node can have");
        }
    }

    @Override
    public void checkLabels(MachineSpec spec, Fields entry) {
        Dialect.checkLabels(
                spec, entry, ANNOTATION_KEY, "only letters, digits and _.-, and is not `op`", MAX_LABEL_VALUE);
        if (spec.labels().containsValue("")) {
            entry.refuse("labels", "a label needs a value on maas, where an empty one removes it");
        }
    }

    @Override
    public int maxUserDataBytes() {
        // MAAS sets no limit of its own. This is ours, since every event of the spec carries it.
        return 256 * 1024;
    }

    private static void checkSize(MachineSpec spec, Fields entry) {
        Selector selector = ((MaasOptions) spec.build().options()).selector();
        if (!spec.choices().sizes().isEmpty()) {
            entry.refuse(
                    "size",
                    "`size` cannot be a name on maas, where nodes have no sizes: give `size: {cores: N, memoryGb: N}`, or `maas.tags`");
        } else if (spec.choices().hardware() != null
                && (selector.hostname() != null || selector.cores() != null || selector.memoryMib() != null)) {
            entry.refuse("size", "give `size`, or `hostname`, `cores` and `memory` under `maas`, not both");
        }
    }

    private void checkAdoption(MachineSpec spec, Fields entry) {
        write(spec.build().options()).fieldNames().forEachRemaining(key -> {
            if (!key.equals(ERASE.name())) {
                entry.refuse(
                        "adopt", "`maas." + key + "` cannot go with `adopt`, which takes a deployed node as it is");
            }
        });
    }

    private static Selector selector(Fields own) {
        Selector selector = new Selector(
                HOSTNAME.find(own),
                TAGS.read(own).stream().sorted().toList(),
                POOL.find(own),
                CORES.find(own),
                LEAST_MEMORY.find(own));
        if (own.has("hostname") && Stream.of("tags", "pool", "cores", "memory").anyMatch(own::has)) {
            own.refuse("hostname", "give a `hostname` or constraints (`tags`, `pool`, `cores`, `memory`), not both");
        }
        return selector;
    }

    private static Optional<Integer> mebibytes(String text) {
        Matcher amount = MEMORY.matcher(text);
        if (!amount.matches() || MEMORY_IN_DOUBT.matcher(text).matches()) {
            return Optional.empty();
        }
        return Optional.of(
                amount.group(1) != null ? Integer.parseInt(amount.group(1)) : Integer.parseInt(amount.group(2)) * 1024);
    }

    private static Optional<Erase> erase(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> Optional.of(Erase.FULL);
            case "false", "no", "off" -> Optional.of(Erase.NONE);
            default -> Named.parse(Erase.class, text);
        };
    }

    private static boolean fitsOneNodeOnly(MaasOptions options) {
        return options.selector().hostname() != null
                || options.interfaces().stream()
                        .anyMatch(nic ->
                                nic.mac() != null || nic.links().stream().anyMatch(link -> link.address() != null));
    }

    private static boolean isForMany(Fields entry) {
        return requireNonNullElse(entry.integer("count", 0, RequestReader.MAX_MACHINES), 1) > 1;
    }
}
