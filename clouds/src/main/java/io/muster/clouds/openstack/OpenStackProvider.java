package io.muster.clouds.openstack;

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
import java.util.regex.Pattern;

public final class OpenStackProvider implements CloudProvider {
    static final CloudKind CLOUD = new CloudKind("openstack");
    private static final Keys KEYS = new Keys();
    private static final Key<String> FLOATING_IP_NETWORK =
            KEYS.add(Key.text("floatingIpNetwork", "Where the floating IP of `publicIp` comes from."));

    private static final Pattern METADATA_KEY = Pattern.compile("[a-zA-Z0-9 _:.-]{1,255}");

    @Override
    public CloudKind cloud() {
        return CLOUD;
    }

    @Override
    public AccountReader accountReader() {
        return new OpenStackAccountReader();
    }

    @Override
    public Keys keys() {
        return KEYS;
    }

    @Override
    public Class<OpenStackOptions> optionsType() {
        return OpenStackOptions.class;
    }

    @Override
    public CloudOptions options(Fields own, Vault vault) {
        return new OpenStackOptions(FLOATING_IP_NETWORK.find(own));
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
        Dialect.require(entry, CLOUD, "image", "size");
        Build build = spec.build();
        if (build.diskType() != null && !entry.has("diskGb")) {
            entry.refuse("diskType", "`diskType` needs `diskGb` on openstack, where only a boot volume has a type");
        }
        if (build.options() instanceof OpenStackOptions options
                && options.floatingIpNetwork() != null
                && !build.wantsPublicIp()) {
            entry.refuse("openstack", "`floatingIpNetwork` needs `publicIp: true`");
        }
    }

    @Override
    public void checkLabels(MachineSpec spec, Fields entry) {
        Dialect.checkLabels(spec, entry, METADATA_KEY, "only letters, digits, spaces and _:.-", 255);
    }

    @Override
    public int maxUserDataBytes() {
        // Nova takes 65,535 characters after base64.
        return 65_535 / 4 * 3;
    }
}
