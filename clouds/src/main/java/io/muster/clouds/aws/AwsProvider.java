package io.muster.clouds.aws;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.clouds.common.CloudProvider;
import io.muster.clouds.common.accounts.AccountReader;
import io.muster.core.files.Fields;
import io.muster.core.files.Key;
import io.muster.core.files.Keys;
import io.muster.core.spec.Build;
import io.muster.core.spec.CloudKind;
import io.muster.core.spec.CloudOptions;
import io.muster.core.spec.Dialect;
import io.muster.core.spec.MachineSpec;
import io.muster.core.spec.Vault;
import io.muster.core.spec.Volume;
import io.muster.core.text.Texts;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class AwsProvider implements CloudProvider {
    static final CloudKind CLOUD = new CloudKind("aws");
    private static final Keys KEYS = new Keys();
    private static final Key<String> INSTANCE_PROFILE = KEYS.add(Key.matching(
                    "instanceProfile",
                    "(arn:aws[a-z-]*:iam::[0-9]{12}:instance-profile/(\\S+/)?)?[\\w+=,.@-]{1,128}",
                    "an instance profile's name or ARN",
                    "A name or an ARN.")
            .orNumber());
    private static final Key<String> IMAGE_OWNER = KEYS.add(Key.matching(
                    "imageOwner",
                    "[0-9]{12}|self|amazon|aws-marketplace",
                    "an account id of 12 digits, self, amazon or aws-marketplace",
                    "Whose image a name means. By default the account's own.")
            .alsoInSchema("\"type\": [\"string\", \"integer\", \"null\"]"));
    private static final Key<Boolean> SPOT =
            KEYS.add(Key.flag("spot", "A one-time spot instance.").orElse(false));
    private static final Key<Boolean> IMDSV2 =
            KEYS.add(Key.flag("imdsv2", "Makes the metadata service demand a session token.")
                    .orElse(false));
    private static final Key<Integer> METADATA_HOPS = KEYS.add(Key.integer(
            "metadataHops",
            1,
            64,
            "How many network hops the metadata service's answers may travel. Containers need 2."));
    private static final Key<Boolean> ENCRYPTED =
            KEYS.add(Key.flag("encrypted", "Encrypts every volume. `kmsKey` implies it."));
    private static final Key<String> KMS_KEY = KEYS.add(Key.matching(
            "kmsKey",
            "(arn:aws[a-z-]*:kms:[a-z0-9-]+:[0-9]{12}:(key/)?)?([0-9a-f-]{36}|mrk-[0-9a-f]{32}|alias/[A-Za-z0-9_/-]+)",
            "a KMS key's id or ARN, or an alias such as alias/disks",
            "The volumes' KMS key: an id, an alias or an ARN."));

    private static final Pattern TAG_KEY = Pattern.compile("(?i)(?!aws:).+");
    private static final Pattern INSTANCE_ID = Pattern.compile("i-([0-9a-f]{8}|[0-9a-f]{17})");
    private static final int MAX_TAG_VALUE = 256;
    private static final Set<String> NEED_IOPS = Set.of("io1", "io2");
    private static final Map<String, VolumeType> VOLUME_TYPES = new TreeMap<>(Map.of(
            "gp2", new VolumeType(1, 16_384, true),
            "gp3", new VolumeType(1, 65_536, true),
            "st1", new VolumeType(125, 16_384, false),
            "sc1", new VolumeType(125, 16_384, false),
            "standard", new VolumeType(1, 1024, true)));

    private record VolumeType(int leastGb, int mostGb, boolean boots) {}

    @Override
    public CloudKind cloud() {
        return CLOUD;
    }

    @Override
    public AccountReader accountReader() {
        return new AwsAccountReader();
    }

    @Override
    public String nameInCloud(String machine, Map<String, String> labels) {
        return labels.getOrDefault("Name", machine);
    }

    @Override
    public Keys keys() {
        return KEYS;
    }

    @Override
    public Class<AwsOptions> optionsType() {
        return AwsOptions.class;
    }

    @Override
    public CloudOptions options(Fields own, Vault vault) {
        String kmsKey = KMS_KEY.find(own);
        boolean encrypted = requireNonNullElse(ENCRYPTED.find(own), kmsKey != null);
        if (kmsKey != null && !encrypted) {
            own.refuse("encrypted", "`kmsKey` does not go with `encrypted: false`");
        }
        return new AwsOptions(
                INSTANCE_PROFILE.find(own),
                IMAGE_OWNER.find(own),
                SPOT.read(own),
                IMDSV2.read(own),
                METADATA_HOPS.find(own),
                encrypted,
                kmsKey);
    }

    @Override
    public ObjectNode write(CloudOptions options) {
        ObjectNode keys = CloudProvider.super.write(options);
        // A key implies it.
        return keys.has(KMS_KEY.name()) ? keys.without(ENCRYPTED.name()) : keys;
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
        Dialect.require(entry, CLOUD, "image", "size");
        Build build = spec.build();
        VolumeType root = checkDisk(entry, "diskType", build.diskType(), build.diskGb());
        if (root != null && !root.boots()) {
            entry.refuse("diskType", "an instance cannot boot from a volume of type " + build.diskType() + " on aws");
        }
        Stream.concat(build.volumes().stream(), spec.keptVolumes().stream())
                .map(Volume::unnamed)
                .distinct()
                .forEach(volume -> checkDisk(entry, "volumes", volume.type(), volume.sizeGb()));
        if (!spec.keptVolumes().isEmpty() && ((AwsOptions) build.options()).encrypted()) {
            entry.refuse(
                    "volumes",
                    "a kept volume does not go with `aws.encrypted` or `aws.kmsKey`; turn on the account's EBS encryption by default instead");
        }
        if (spec.adopt() != null && !INSTANCE_ID.matcher(spec.adopt()).matches()) {
            entry.refuse(
                    "adopt",
                    "`adopt` is an instance's id on aws, such as i-0123456789abcdef0, and not "
                            + Texts.quoted(spec.adopt()));
        }
        if (build.sshKey() != null && build.sshKey().matches("(ssh|ecdsa|sk)-\\S+ AAAA.*")) {
            entry.refuse("sshKey", "`sshKey` is a key pair's name on aws, and not the public key itself");
        }
    }

    @Override
    public void checkLabels(MachineSpec spec, Fields entry) {
        Dialect.checkLabels(spec, entry, TAG_KEY, "no prefix aws:", MAX_TAG_VALUE);
    }

    @Override
    public int maxUserDataBytes() {
        return 16 * 1024;
    }

    private static @Nullable VolumeType checkDisk(
            Fields entry, String key, @Nullable String name, @Nullable Integer sizeGb) {
        if (name == null) {
            return null;
        }
        VolumeType type = VOLUME_TYPES.get(name);
        if (NEED_IOPS.contains(name)) {
            entry.refuse(key, "volume type " + name + " needs provisioned IOPS on aws, which a fleet cannot state");
        } else if (type == null) {
            entry.refuse(
                    key,
                    "a volume's type on aws is one of " + String.join(", ", VOLUME_TYPES.keySet()) + ", not "
                            + Texts.quoted(name));
        } else if (sizeGb != null && (sizeGb < type.leastGb() || sizeGb > type.mostGb())) {
            entry.refuse(
                    key,
                    "a volume of type " + name + " has " + type.leastGb() + " to " + type.mostGb() + " GB on aws, not "
                            + sizeGb);
        }
        return type;
    }
}
