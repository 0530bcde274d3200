package io.muster.core.spec;

import io.muster.core.files.Fields;
import io.muster.core.text.Texts;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class AwsDialect implements Dialect {
    private static final Pattern OWNER = Pattern.compile("[0-9]{12}|self|amazon|aws-marketplace");
    private static final Pattern PROFILE =
            Pattern.compile("(arn:aws[a-z-]*:iam::[0-9]{12}:instance-profile/(\\S+/)?)?[\\w+=,.@-]{1,128}");
    private static final Pattern KMS_KEY = Pattern.compile(
            "(arn:aws[a-z-]*:kms:[a-z0-9-]+:[0-9]{12}:(key/)?)?([0-9a-f-]{36}|mrk-[0-9a-f]{32}|alias/[A-Za-z0-9_/-]+)");
    private static final Pattern TAG_KEY = Pattern.compile("(?i)(?!aws:).+");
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
    public CloudOptions options(Fields own, Vault vault) {
        String kmsKey = matching(own, "kmsKey", KMS_KEY, "a KMS key's id or ARN, or an alias such as alias/disks");
        boolean encrypted = own.flag("encrypted", kmsKey != null);
        if (kmsKey != null && !encrypted) {
            own.refuse("encrypted", "`kmsKey` does not go with `encrypted: false`");
        }
        return new AwsOptions(
                matching(own, "instanceProfile", PROFILE, "an instance profile's name or ARN"),
                matching(own, "imageOwner", OWNER, "an account id of 12 digits, self, amazon or aws-marketplace"),
                own.flag("spot", false),
                own.flag("imdsv2", false),
                own.integer("metadataHops", 1, 64),
                encrypted,
                kmsKey);
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
        Dialect.require(entry, CloudKind.AWS, "image", "size");
        Dialect.checkLabels(spec, entry, TAG_KEY, "no prefix aws:", MAX_TAG_VALUE);
        Build build = spec.build();
        VolumeType root = checkDisk(entry, "diskType", build.diskType(), build.diskGb());
        if (root != null && !root.boots()) {
            entry.refuse("diskType", "an instance cannot boot from a volume of type " + build.diskType() + " on aws");
        }
        build.volumes().stream()
                .distinct()
                .forEach(volume -> checkDisk(entry, "volumes", volume.type(), volume.sizeGb()));
        if (build.sshKey() != null && build.sshKey().matches("(ssh|ecdsa|sk)-\\S+ AAAA.*")) {
            entry.refuse("sshKey", "`sshKey` is a key pair's name on aws, and not the public key itself");
        }
    }

    @Override
    public int maxUserDataBytes() {
        return 16 * 1024;
    }

    private static @Nullable String matching(Fields own, String key, Pattern form, String expected) {
        return own.parsed(key, expected, text -> Optional.of(text).filter(form.asMatchPredicate()));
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
