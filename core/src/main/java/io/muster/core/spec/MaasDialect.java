package io.muster.core.spec;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.Fields;
import io.muster.core.spec.MaasOptions.Erase;
import io.muster.core.spec.MaasOptions.Selector;
import io.muster.core.text.Named;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class MaasDialect implements Dialect {
    private static final int MAX_TAGS = 32;
    private static final int MAX_CORES = 100_000;
    private static final int MAX_LABEL_VALUE = 4096;
    private static final Pattern MEMORY =
            Pattern.compile("(?i)([1-9][0-9]{0,8}) ?(?:M|MiB)?|([1-9][0-9]{0,5}) ?(?:G|GiB)");

    /** {@code memory: 64} surely means GiB, and as MiB any node would satisfy it. */
    private static final Pattern MEMORY_IN_DOUBT = Pattern.compile("[0-9]{1,3}");

    /** MAAS takes a parameter named {@code op} for the call's own. */
    private static final Pattern ANNOTATION_KEY = Pattern.compile("(?!op$)[\\w.-]+");

    private static final String OWN_DISKS = "a node has the disks that it has: lay them out under `maas.storage`";
    private static final Map<String, String> REFUSED = new TreeMap<>(Map.of(
            "size", "nodes have no sizes: choose by `maas.cores`, `maas.memory` or `maas.tags`",
            "network", "a node is cabled already: link its interfaces to subnets under `maas.interfaces`",
            "securityGroups", "there is no firewall to put them in",
            "sshKey", "a node gets the SSH keys of the API key's user; add others through `userData`",
            "diskGb", OWN_DISKS,
            "diskType", OWN_DISKS,
            "volumes", OWN_DISKS));

    @Override
    public CloudOptions options(Fields own, Vault vault) {
        return new MaasOptions(
                selector(own),
                own.flag("deploy", true),
                requireNonNullElse(own.parsed("erase", "true, false, quick or secure", MaasDialect::erase), Erase.NONE),
                own.has("storage") ? new MaasStorageReader().read(own.child("storage")) : null,
                MaasNetworkReader.read(own));
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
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
        Dialect.checkLabels(
                spec, entry, ANNOTATION_KEY, "only letters, digits and _.-, and is not `op`", MAX_LABEL_VALUE);
        if (spec.labels().containsValue("")) {
            entry.refuse("labels", "a label needs a value on maas, where an empty one removes it");
        }
        if (spec.build().options() instanceof MaasOptions options && fitsOneNodeOnly(options) && isForMany(entry)) {
            entry.refuse(
                    "count", "`count` cannot go with a `hostname`, `mac` or `address`, which only one node can have");
        }
    }

    @Override
    public int maxUserDataBytes() {
        // MAAS sets no limit of its own. This is ours, since every event of the spec carries it.
        return 256 * 1024;
    }

    private static Selector selector(Fields own) {
        Selector selector = new Selector(
                own.text("hostname"),
                own.names("tags", MAX_TAGS).stream().sorted().toList(),
                own.text("pool"),
                own.integer("cores", 1, MAX_CORES),
                own.parsed("memory", "an amount such as 64GiB, or a number of MiB from 1000", MaasDialect::mebibytes));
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
