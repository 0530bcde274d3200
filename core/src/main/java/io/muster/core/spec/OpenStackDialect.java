package io.muster.core.spec;

import io.muster.core.files.Fields;
import java.util.regex.Pattern;

final class OpenStackDialect implements Dialect {
    private static final Pattern METADATA_KEY = Pattern.compile("[a-zA-Z0-9 _:.-]{1,255}");

    @Override
    public CloudOptions options(Fields own, Vault vault) {
        return new OpenStackOptions(own.text("floatingIpNetwork"));
    }

    @Override
    public void check(MachineSpec spec, Fields entry) {
        Dialect.require(entry, CloudKind.OPENSTACK, "image", "size");
        Dialect.checkLabels(spec, entry, METADATA_KEY, "only letters, digits, spaces and _:.-", 255);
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
    public int maxUserDataBytes() {
        // Nova takes 65,535 characters after base64.
        return 65_535 / 4 * 3;
    }
}
