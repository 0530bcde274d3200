package io.muster.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.files.Documents;
import io.muster.core.files.Fields;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a fleet entry that all its machines share. */
final class SpecReader {
    private static final int MAX_CHOICES = 16;
    private static final int MAX_SECURITY_GROUPS = 32;
    private static final int MAX_VOLUMES = 24;
    private static final int MAX_DISK_GB = 65_536;
    private static final int MAX_LABELS = 40;
    private static final int MAX_LABEL_KEY = 128;
    private static final Pattern RESERVED_LABEL = Pattern.compile("(?i)muster[-:_.].*");
    private static final Map<CloudKind, Dialect> DIALECTS = Map.of(
            CloudKind.AWS,
            new AwsDialect(),
            CloudKind.AZURE,
            new AzureDialect(),
            CloudKind.OPENSTACK,
            new OpenStackDialect(),
            CloudKind.MAAS,
            new MaasDialect());

    private final Map<String, CloudKind> accounts;
    private final Vault vault;

    SpecReader(Map<String, CloudKind> accounts, Vault vault) {
        this.accounts = accounts;
        this.vault = vault;
    }

    /** Empty if the account is unknown. The other keys are read all the same, for their mistakes. */
    Optional<MachineSpec> read(Fields entry) {
        String account = entry.requiredText("account");
        CloudKind cloud = accounts.get(account);
        Dialect dialect = cloud == null ? null : DIALECTS.get(cloud);
        if (dialect == null && !account.isEmpty()) {
            entry.refuse(
                    "account",
                    "unknown account " + Texts.quoted(account)
                            + (accounts.isEmpty()
                                    ? "; no provisioner has announced any"
                                    : Spelling.hint(account, accounts.keySet())));
        }
        CloudOptions options = options(entry, cloud, dialect);
        Choices choices = new Choices(
                entry.names("size", MAX_CHOICES),
                entry.names("zone", MAX_CHOICES),
                entry.names("network", MAX_CHOICES),
                0);
        Build build = new Build(
                entry.text("image"),
                entry.names("securityGroups", MAX_SECURITY_GROUPS),
                entry.text("sshKey"),
                entry.integer("diskGb", 1, MAX_DISK_GB),
                entry.text("diskType"),
                entry.children("volumes", MAX_VOLUMES).stream()
                        .map(SpecReader::volume)
                        .toList(),
                entry.flag("publicIp"),
                userData(entry, dialect == null ? Documents.MAX_BYTES : dialect.maxUserDataBytes()),
                options);
        MachineSpec spec = new MachineSpec(
                account,
                choices,
                build,
                labels(entry),
                entry.duration("giveUpAfter"),
                entry.flag("protect", false),
                requireNonNullElse(entry.choice("whenBusy", WhenBusy.class), WhenBusy.WAIT));
        if (dialect == null) {
            return Optional.empty();
        }
        dialect.check(spec, entry);
        return Optional.of(spec);
    }

    static int maxUserDataBytes(CloudKind cloud) {
        return requireNonNull(DIALECTS.get(cloud)).maxUserDataBytes();
    }

    Optional<String> caution(MachineSpec spec) {
        return Optional.ofNullable(spec.build().userData()).flatMap(vault::open).flatMap(UserData::caution);
    }

    private CloudOptions options(Fields entry, @Nullable CloudKind cloud, @Nullable Dialect dialect) {
        for (CloudKind other : CloudKind.values()) {
            if (entry.has(other.id()) && cloud != null && other != cloud) {
                entry.refuse(other.id(), "`" + other.id() + "` does not apply, since the account is on " + cloud.id());
            }
        }
        if (cloud == null || dialect == null) {
            return new OpenStackOptions(null);
        }
        Fields own = entry.child(cloud.id());
        CloudOptions options = dialect.options(own, vault);
        own.refuseUnknownKeys();
        return options;
    }

    private @Nullable Secret userData(Fields entry, int maxBytes) {
        String text = entry.script("userData");
        if (text == null || text.isEmpty()) {
            return null;
        }
        int bytes = text.getBytes(UTF_8).length;
        int sent = UserData.packed(text, maxBytes).length;
        if (sent > maxBytes) {
            entry.refuse(
                    "userData",
                    "`userData` has " + bytes + " bytes, " + (sent == bytes ? "" : "or " + sent + " in gzip, ")
                            + "and this cloud takes at most " + maxBytes);
            return null;
        }
        return vault.seal(text);
    }

    private static Volume volume(Fields fields) {
        fields.require("sizeGb", "a volume needs `sizeGb`");
        Volume volume =
                new Volume(requireNonNullElse(fields.integer("sizeGb", 1, MAX_DISK_GB), 1), fields.text("type"));
        fields.refuseUnknownKeys();
        return volume;
    }

    private static Map<String, String> labels(Fields entry) {
        Fields fields = entry.child("labels");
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
