package io.muster.simulator.aws.ec2;

import io.muster.simulator.cloud.Site;

/** EC2's ids: a prefix and 17 hexadecimal digits. */
final class Ids {
    private Ids() {}

    static String fresh(Site site, String prefix) {
        return from(prefix, site.newUuid());
    }

    /** The same in every installation, for what is seeded. */
    static String fixed(String prefix, String name) {
        return from(prefix, Site.fixedUuid(name));
    }

    private static String from(String prefix, String uuid) {
        return prefix + "-0" + uuid.replace("-", "").substring(0, 16);
    }
}
