package io.muster.simulator.maas.control;

import io.muster.simulator.control.Setting;
import java.time.Duration;
import java.util.List;

/** What can be changed about the simulated MAAS while it runs. */
public final class MaasSettings {
    public static final Setting<Duration> DEPLOY_TIME = Setting.duration("deployTime", Duration.ofSeconds(2));
    public static final Setting<Duration> RELEASE_TIME = Setting.duration("releaseTime", Duration.ofMillis(500));
    public static final Setting<Duration> ERASE_TIME = Setting.duration("eraseTime", Duration.ofSeconds(2));

    /** The last part of every API key. */
    public static final Setting<String> TOKEN_SECRET = Setting.text("tokenSecret", "simulated-token-secret");

    /** The N of 3.N. Before 3.6 there are no image aliases, and "Mark broken" clears the owner. */
    public static final Setting<Integer> MINOR_VERSION = Setting.number("minorVersion", 6, 3, 6);

    public static final String ERASE_ON_RELEASE = "enable_disk_erasing_on_release";
    public static final String ERASE_SECURELY = "disk_erase_with_secure_erase";
    public static final String ERASE_QUICKLY = "disk_erase_with_quick_erase";

    /** Those of the site's switches that are on. */
    public static final Setting<List<String>> SITE_CONFIG =
            Setting.someOf("siteConfig", List.of(ERASE_ON_RELEASE, ERASE_SECURELY, ERASE_QUICKLY));

    public static final List<Setting<?>> ALL =
            List.of(DEPLOY_TIME, RELEASE_TIME, ERASE_TIME, TOKEN_SECRET, MINOR_VERSION, SITE_CONFIG);

    private MaasSettings() {}
}
