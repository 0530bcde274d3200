package io.muster.clouds.azure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.clouds.azure.AzureOptions.Os;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A refused VM ties up its NIC for three minutes, so whatever can be known beforehand is refused here. */
public final class AzureProvider implements CloudProvider {
    static final CloudKind CLOUD = new CloudKind("azure");

    /** With a hyphen and a token's 32 digits, this fills the 64 characters of a VM's name. */
    static final int MAX_PREFIX = 31;

    private static final Keys KEYS = new Keys(AzureAdmin.KEYS);
    private static final Key<Os> OS =
            KEYS.add(Key.choice("os", Os.class, "The image's operating system.").orElse(Os.LINUX));
    private static final Key<List<String>> BACKEND_POOLS =
            KEYS.add(Key.names("backendPools", 16, "Each BALANCER/POOL or a resource id."));
    private static final Key<Boolean> TRUSTED_LAUNCH =
            KEYS.add(Key.flag("trustedLaunch", "Without it, the image and Azure decide."));
    private static final Key<Boolean> SECURE_BOOT =
            KEYS.add(Key.flag("secureBoot", "Under Trusted Launch.").orElse(true));
    private static final Key<Boolean> SPECIALIZED =
            KEYS.add(Key.flag("specialized", "The image has its own users and host name.")
                    .orElse(false));
    private static final Key<String> DISK_ENCRYPTION_SET =
            KEYS.add(Key.text("diskEncryptionSet", "The resource id of the set whose key encrypts every disk."));
    private static final Key<Boolean> ENCRYPTION_AT_HOST =
            KEYS.add(Key.flag("encryptionAtHost", "Encrypts caches and temporary disks too.")
                    .orElse(false));
    private static final int MAX_OS_DISK_GB = 4095;
    private static final int MAX_DATA_DISK_GB = 32_767;
    private static final List<String> OS_DISK_TYPES =
            List.of("Standard_LRS", "StandardSSD_LRS", "StandardSSD_ZRS", "Premium_LRS", "Premium_ZRS");
    /** These are for data alone, and may be larger. */
    private static final List<String> FAST_DISK_TYPES = List.of("PremiumV2_LRS", "UltraSSD_LRS");

    private static final Pattern TAG_KEY = Pattern.compile("[^<>%&\\\\?/]+");
    private static final Pattern PUBLIC_KEY = Pattern.compile("ssh-(rsa|ed25519) AAAA[A-Za-z0-9+/]+=*( .*)?");
    static final Pattern IMAGE = form("N:N:N:N|G/Microsoft.Compute/(images/N|galleries/N/images/N(/versions/N)?)");
    private static final Pattern VM = form("N|G/Microsoft.Compute/virtualMachines/N");
    private static final Pattern NETWORK = form("N(/N)?|G/Microsoft.Network/virtualNetworks/N(/subnets/N)?");
    private static final Pattern SECURITY_GROUP = form("N|G/Microsoft.Network/networkSecurityGroups/N");
    private static final Pattern ENCRYPTION_SET = form("G/Microsoft.Compute/diskEncryptionSets/N");
    private static final Pattern POOL =
            form("N/N|G/Microsoft.Network/(loadBalancers|applicationGateways)/N/backendAddressPools/N");

    @Override
    public CloudKind cloud() {
        return CLOUD;
    }

    @Override
    public AccountReader accountReader() {
        return new AzureAccountReader();
    }

    @Override
    public String nameInCloud(String machine, Map<String, String> labels) {
        return machine.substring(0, Math.min(machine.length(), MAX_PREFIX));
    }

    @Override
    public Keys keys() {
        return KEYS;
    }

    @Override
    public Class<AzureOptions> optionsType() {
        return AzureOptions.class;
    }

    @Override
    public CloudOptions options(Fields own, Vault vault) {
        Os os = OS.read(own);
        List<String> pools = BACKEND_POOLS.read(own);
        checkEach(own, "backendPools", pools, POOL, "`BALANCER/POOL` or a backend pool's resource id");
        Boolean trustedLaunch = TRUSTED_LAUNCH.find(own);
        if (own.has("secureBoot") && !Boolean.TRUE.equals(trustedLaunch)) {
            own.refuse("secureBoot", "`secureBoot` needs `trustedLaunch: true`");
        }
        String encryptionSet = DISK_ENCRYPTION_SET.find(own);
        checkEach(
                own,
                "diskEncryptionSet",
                Stream.ofNullable(encryptionSet).toList(),
                ENCRYPTION_SET,
                "a disk encryption set's resource id");
        boolean specialized = SPECIALIZED.read(own);
        Stream.of("adminUser", "adminPassword")
                .filter(key -> specialized && own.has(key))
                .forEach(key -> own.refuse(key, notSetUp(key)));
        return new AzureOptions(
                os,
                AzureAdmin.user(own, os),
                AzureAdmin.password(own, os, vault),
                pools.stream().sorted().toList(),
                trustedLaunch,
                !SECURE_BOOT.read(own),
                specialized,
                encryptionSet,
                ENCRYPTION_AT_HOST.read(own));
    }

    @Override
    public ObjectNode write(CloudOptions given) {
        AzureOptions options = (AzureOptions) given;
        ObjectNode keys = CloudProvider.super
                .write(options)
                .retain(
                        BACKEND_POOLS.name(),
                        SPECIALIZED.name(),
                        DISK_ENCRYPTION_SET.name(),
                        ENCRYPTION_AT_HOST.name());
        if (options.os() != Os.LINUX) {
            keys.put(OS.name(), options.os().id());
        }
        if (options.trustedLaunch() != null) {
            keys.put(TRUSTED_LAUNCH.name(), options.trustedLaunch());
        }
        if (options.withoutSecureBoot()) {
            keys.put(SECURE_BOOT.name(), false);
        }
        AzureAdmin.write(options, keys);
        return keys;
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
        Build build = spec.build();
        Dialect.require(entry, CLOUD, "image", "size", "network");
        if (build.image() != null) {
            checkEach(
                    entry,
                    "image",
                    List.of(build.image()),
                    IMAGE,
                    "`publisher:offer:sku:version`, or the resource id of a managed image or of an image in your own gallery");
        }
        checkEach(
                entry,
                "adopt",
                Stream.ofNullable(spec.adopt()).toList(),
                VM,
                "the name or resource id of a VM that is in no scale set");
        checkEach(entry, "zone", spec.choices().zones(), Pattern.compile("[1-9]"), "a zone's number, such as 1");
        checkEach(entry, "network", spec.choices().networks(), NETWORK, "a name, `NETWORK/SUBNET` or a resource id");
        checkEach(entry, "securityGroups", build.securityGroups(), SECURITY_GROUP, "a name or a resource id");
        if (build.securityGroups().size() > 1) {
            entry.refuse("securityGroups", "a network interface on azure takes one security group");
        }
        checkDisks(spec, entry);
        if (build.options() instanceof AzureOptions options) {
            checkLogin(build.sshKey(), options, spec.adopt() == null, entry);
            if (options.diskEncryptionSet() != null && !spec.keptVolumes().isEmpty()) {
                entry.refuse(
                        "volumes",
                        "`keep` cannot go with `azure.diskEncryptionSet`, whose key would not encrypt the kept volume");
            }
        }
    }

    @Override
    public int maxUserDataBytes() {
        return 65_535;
    }

    /** Those that go with the VM, and then those that are kept. */
    static List<Volume> allVolumes(MachineSpec spec) {
        return Stream.concat(spec.build().volumes().stream(), spec.keptVolumes().stream())
                .toList();
    }

    private static void checkLogin(@Nullable String sshKey, AzureOptions options, boolean creates, Fields entry) {
        if (options.specialized()) {
            Stream.of("sshKey", "userData").filter(entry::has).forEach(key -> entry.refuse(key, notSetUp(key)));
        } else if (options.os() == Os.WINDOWS) {
            if (sshKey != null) {
                entry.refuse("sshKey", "azure cannot put `sshKey` on windows; use `azure.adminPassword`");
            }
            if (creates && options.adminPassword() == null) {
                entry.refuse("azure", "windows needs `azure.adminPassword`");
            }
        } else if (creates && sshKey == null && options.adminPassword() == null) {
            entry.refuse("sshKey", "linux on azure needs `sshKey` or `azure.adminPassword`");
        } else if (sshKey != null && !PUBLIC_KEY.matcher(sshKey).matches()) {
            // Not quoted, since it may be a private key.
            entry.refuse(
                    "sshKey", "`sshKey` on azure is the public key itself, starting with `ssh-rsa` or `ssh-ed25519`");
        }
    }

    private static String notSetUp(String key) {
        return "`" + key + "` does not apply, since azure does not set up the guest of a specialized image";
    }

    @Override
    public void checkLabels(MachineSpec spec, Fields entry) {
        Dialect.checkLabels(spec, entry, TAG_KEY, "none of <>%&\\?/", 256);
        Set<String> keys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String key : spec.labels().keySet()) {
            if (!keys.add(key)) {
                entry.refuse(
                        "labels",
                        "label " + Texts.quoted(key) + " differs from another only in case, which azure ignores");
            }
        }
    }

    private static void checkDisks(MachineSpec spec, Fields entry) {
        Build build = spec.build();
        String types = String.join(", ", OS_DISK_TYPES);
        if (build.diskType() != null && !OS_DISK_TYPES.contains(build.diskType())) {
            entry.refuse(
                    "diskType", "`diskType` on azure is one of " + types + ", not " + Texts.quoted(build.diskType()));
        }
        if (build.diskGb() != null && build.diskGb() > MAX_OS_DISK_GB) {
            entry.refuse("diskGb", "`diskGb` on azure is at most " + MAX_OS_DISK_GB);
        }
        for (Volume volume : allVolumes(spec)) {
            String type = volume.type();
            boolean fast = type != null && FAST_DISK_TYPES.contains(type);
            if (type != null && !fast && !OS_DISK_TYPES.contains(type)) {
                entry.refuse(
                        "volumes",
                        "a volume's `type` on azure is one of " + types + ", " + String.join(", ", FAST_DISK_TYPES)
                                + ", not " + Texts.quoted(type));
            } else if (!fast && volume.sizeGb() > MAX_DATA_DISK_GB) {
                entry.refuse(
                        "volumes",
                        "a volume of more than " + MAX_DATA_DISK_GB + " GB on azure needs `type` "
                                + String.join(" or ", FAST_DISK_TYPES));
            }
        }
    }

    private static void checkEach(Fields fields, String key, List<String> values, Pattern form, String expected) {
        values.stream()
                .filter(value -> !form.matcher(value).matches())
                .forEach(value ->
                        fields.refuse(key, "`" + key + "` on azure is " + expected + ", not " + Texts.quoted(value)));
    }

    /** In a template, G is the start of a resource id, and N on its own is a name. */
    private static Pattern form(String template) {
        String pattern = template.replace("G/", "/subscriptions/N/resourceGroups/N/providers/")
                .replaceAll("\\bN\\b", "[^/:.\\\\s][^/:\\\\s]*");
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }
}
