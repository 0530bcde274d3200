package io.muster.simulator.azure.control;

import io.muster.simulator.control.Setting;
import java.time.Duration;
import java.util.List;

/** What can be changed about the simulated Azure while it runs. */
public final class AzureSettings {
    public static final List<String> ZONES = List.of("1", "2", "3");

    public static final Setting<Integer> VMS = Setting.quota("virtualMachines", 25_000);
    public static final Setting<Integer> CORES = Setting.quota("cores", 400);
    /** Each family of sizes has this many vCPUs to itself. */
    public static final Setting<Integer> FAMILY_CORES = Setting.quota("familyCores", 400);

    public static final Setting<Integer> PUBLIC_IPS = Setting.quota("publicIps", 100);

    /** Of each type. Only the PUT of a disk is refused for it. */
    public static final Setting<Integer> DISKS = Setting.quota("disks", 50_000);

    /** How long it takes to stop, start or restart a VM, and to make, attach or grow a disk. */
    public static final Setting<Duration> UPDATE_TIME = Setting.duration("updateTime", Duration.ofMillis(500));

    /** From a VM's PUT or reapply until its operation ends. */
    public static final Setting<Duration> BUILD_TIME = Setting.duration("buildTime", Duration.ofSeconds(1));
    /** From the PUT of a NIC or public IP until it has succeeded. */
    public static final Setting<Duration> NETWORK_TIME = Setting.duration("networkTime", Duration.ZERO);

    public static final Setting<Duration> DELETE_TIME = Setting.duration("deleteTime", Duration.ofMillis(500));
    /** How long a VM's PUT, even a refused one, keeps its NIC from being deleted. Azure's is 180 seconds. */
    public static final Setting<Duration> NIC_RESERVATION = Setting.duration("nicReservation", Duration.ofSeconds(3));
    /** The Retry-After of a running operation, in seconds. Azure's is 10 or more. */
    public static final Setting<Integer> RETRY_AFTER = Setting.number("retryAfter", 1, 0, 600);
    /** How long a new resource stays out of lists. */
    public static final Setting<Duration> LIST_LAG = Setting.duration("listLag", Duration.ZERO);

    public static final Setting<Integer> PAGE_SIZE = Setting.number("pageSize", 200, 1, 100_000);
    /** What a group's list of VMs does about {@code $expand}, which Azure honours there without promising to. */
    public static final Setting<List<String>> EXPAND = Setting.someOf("expand", List.of("ignored", "refused"));

    /** Scales the documented rate limits. Zero switches them off. */
    public static final Setting<Integer> RATE_LIMIT_PERCENT = Setting.number("rateLimitPercent", 100, 0, 100_000);
    /** Zones that accept a VM and then fail to allocate it. */
    public static final Setting<List<String>> FULL_ZONES = Setting.someOf("fullZones", ZONES);
    /** Sizes that no zone can allocate. */
    public static final Setting<List<String>> FULL_SIZES = new Setting<>(
            "fullSizes",
            FULL_ZONES.type(),
            List.of(),
            sizes -> sizes.stream().allMatch(size -> size != null && size.startsWith("Standard_")),
            "a list of sizes, such as Standard_B2s");

    /** The methods that the application's role does not allow. */
    public static final Setting<List<String>> DENIED_METHODS =
            Setting.someOf("deniedMethods", List.of("GET", "PUT", "PATCH", "POST", "DELETE"));

    public static final Setting<Duration> TOKEN_LIFETIME = Setting.duration("tokenLifetime", Duration.ofHours(1));
    public static final Setting<String> CLIENT_SECRET = Setting.text("clientSecret", "simulated-client-secret");
    /** The one token of another issuer that the application's federated credential matches. */
    public static final Setting<String> FEDERATED_TOKEN = Setting.text("federatedToken", "simulated-federated-token");

    public static final List<Setting<?>> ALL = List.of(
            VMS,
            CORES,
            FAMILY_CORES,
            PUBLIC_IPS,
            DISKS,
            UPDATE_TIME,
            BUILD_TIME,
            NETWORK_TIME,
            DELETE_TIME,
            NIC_RESERVATION,
            RETRY_AFTER,
            LIST_LAG,
            PAGE_SIZE,
            EXPAND,
            RATE_LIMIT_PERCENT,
            FULL_ZONES,
            FULL_SIZES,
            DENIED_METHODS,
            TOKEN_LIFETIME,
            CLIENT_SECRET,
            FEDERATED_TOKEN);

    private AzureSettings() {}
}
