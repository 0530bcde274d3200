package io.muster.simulator.openstack.control;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Json;
import java.time.Duration;
import java.util.List;

/** What can be changed about the simulated OpenStack while it runs. */
public final class OpenStackSettings {
    public static final List<String> ZONES = List.of("az1", "az2", "az3");

    public static final Setting<Integer> INSTANCES = Setting.quota("instances", 100);
    public static final Setting<Integer> CORES = Setting.quota("cores", 400);
    public static final Setting<Integer> RAM = Setting.quota("ram", 819_200);
    public static final Setting<Integer> METADATA_ITEMS = Setting.quota("metadataItems", 128);
    public static final Setting<Integer> PORTS = Setting.quota("ports", 500);
    public static final Setting<Integer> FLOATING_IPS = Setting.quota("floatingIps", 100);
    public static final Setting<Integer> VOLUMES = Setting.quota("volumes", 300);
    public static final Setting<Integer> GIGABYTES = Setting.quota("gigabytes", 100_000);

    /** From the 202 until a server is ACTIVE, or a volume available. */
    public static final Setting<Duration> BUILD_TIME = Setting.duration("buildTime", Duration.ofSeconds(1));

    /** The first part of a build, during which a server holds no quota, so that too many can be accepted. */
    public static final Setting<Duration> SCHEDULE_TIME = Setting.duration("scheduleTime", Duration.ofMillis(200));

    public static final Setting<Duration> DELETE_TIME = Setting.duration("deleteTime", Duration.ofMillis(500));

    /** How long a stop, start, reboot, shelve or unshelve takes. */
    public static final Setting<Duration> POWER_TIME = Setting.duration("powerTime", Duration.ofMillis(500));

    /** How long a volume takes to be attached or grown. */
    public static final Setting<Duration> VOLUME_CHANGE_TIME =
            Setting.duration("volumeChangeTime", Duration.ofMillis(200));

    /** How long a volume that outlives its server stays attached after the server has gone. */
    public static final Setting<Duration> DETACH_TIME = Setting.duration("detachTime", Duration.ZERO);

    /** How long a new server stays out of lists. */
    public static final Setting<Duration> LIST_LAG = Setting.duration("listLag", Duration.ZERO);

    public static final Setting<Integer> PAGE_SIZE = Setting.number("pageSize", 1000, 1, 100_000);

    /** The N of Nova's highest microversion, 2.N. */
    public static final Setting<Integer> MAX_MICROVERSION = Setting.number("maxMicroversion", 93, 1, 93);

    /** Zones that accept a create or an unshelve, and then find no host for it. */
    public static final Setting<List<String>> FULL_ZONES = Setting.someOf("fullZones", ZONES);

    /** Flavors for which no zone has a host, by name. */
    public static final Setting<List<String>> FULL_FLAVORS =
            Setting.someOf("fullFlavors", List.of("small", "medium", "large"));

    /** Zones that Cinder has besides its own. A server in one of them takes only the volumes of that zone. */
    public static final Setting<List<String>> VOLUME_ZONES = Setting.someOf("volumeZones", ZONES);

    /** Zones whose hosts are all down, which Nova refuses like a mistyped name. */
    public static final Setting<List<String>> DOWN_ZONES = Setting.someOf("downZones", ZONES);

    /** Zones that Cinder lacks, where Nova is set not to attach volumes across zones. */
    public static final Setting<List<String>> ZONES_WITHOUT_VOLUMES = Setting.someOf("zonesWithoutVolumes", ZONES);

    /** How long a volume that Nova makes from an image takes to fill. Nova waits three minutes at most. */
    public static final Setting<Duration> IMAGE_COPY_TIME = Setting.duration("imageCopyTime", Duration.ZERO);

    public static final Setting<Duration> TOKEN_LIFETIME = Setting.duration("tokenLifetime", Duration.ofHours(1));

    /** How long Nova trusts a token that it has checked, even if it is revoked meanwhile. */
    public static final Setting<Duration> TOKEN_CACHE_TIME = Setting.duration("tokenCacheTime", Duration.ZERO);

    public static final Setting<String> PASSWORD = Setting.text("password", "simulated-password");
    public static final Setting<String> APPLICATION_SECRET = Setting.text("applicationSecret", "simulated-secret");

    public static final List<Setting<?>> ALL = List.of(
            INSTANCES,
            CORES,
            RAM,
            METADATA_ITEMS,
            PORTS,
            FLOATING_IPS,
            VOLUMES,
            GIGABYTES,
            BUILD_TIME,
            SCHEDULE_TIME,
            DELETE_TIME,
            POWER_TIME,
            VOLUME_CHANGE_TIME,
            DETACH_TIME,
            LIST_LAG,
            PAGE_SIZE,
            MAX_MICROVERSION,
            FULL_ZONES,
            FULL_FLAVORS,
            VOLUME_ZONES,
            DOWN_ZONES,
            ZONES_WITHOUT_VOLUMES,
            IMAGE_COPY_TIME,
            TOKEN_LIFETIME,
            TOKEN_CACHE_TIME,
            PASSWORD,
            APPLICATION_SECRET);

    private OpenStackSettings() {}

    /** The change that lifts every quota. */
    public static ObjectNode unlimitedQuotas() {
        ObjectNode changes = Json.object();
        ALL.stream()
                .map(Setting::name)
                .filter(name -> name.startsWith("quota."))
                .forEach(name -> changes.put(name, Setting.UNLIMITED));
        return changes;
    }
}
