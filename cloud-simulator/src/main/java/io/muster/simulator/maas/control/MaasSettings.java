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

    public static final List<Setting<?>> ALL = List.of(DEPLOY_TIME, RELEASE_TIME, ERASE_TIME, TOKEN_SECRET);

    private MaasSettings() {}
}
