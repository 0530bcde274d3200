package io.muster.simulator.aws.control;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.control.Setting;
import io.muster.simulator.http.Json;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What can be changed about the simulated AWS while it runs. */
public final class AwsSettings {
    public static final String ACCOUNT = "111122223333";
    public static final String REGION = "us-east-1";
    public static final List<String> ZONES = List.of("us-east-1a", "us-east-1b", "us-east-1c");
    public static final List<String> TYPES = List.of(
            "t3.small",
            "t3.medium",
            "c5.large",
            "m5.large",
            "m5.xlarge",
            "t4g.small",
            "g4dn.xlarge",
            "m4.large",
            "m5.metal");
    public static final List<String> VOLUME_TYPES = List.of("gp2", "gp3", "io1", "io2", "st1", "sc1", "standard");

    /** What becomes of a launch whose volumes do not fit. It never gets any of them. */
    public enum Death {
        /** It is accepted, and has terminated by the time that any describe shows it. */
        UNSEEN,
        /** It shows as pending, and then shuts down. */
        PENDING,
        /** It shows as running for one build time, and then shuts down. */
        RUNNING,
        /** The launch itself is refused. */
        REFUSED
    }

    public static final Setting<Integer> VCPUS = Setting.quota("vcpus", 1152);
    public static final Setting<Integer> GPU_VCPUS = Setting.quota("gpuVcpus", 16);
    public static final Setting<Integer> SPOT_VCPUS = Setting.quota("spotVcpus", 1152);
    public static final Setting<Integer> SPOT_GPU_VCPUS = Setting.quota("spotGpuVcpus", 16);

    /** Whether callers may read the four above from Service Quotas. */
    public static final Setting<Boolean> QUOTAS_READABLE = Setting.flag("quotasReadable", true);

    /** Launches that are over a storage quota take these in turn. */
    public static final Setting<List<Death>> DEATHS = new Setting<>(
            "deaths",
            Json.MAPPER.getTypeFactory().constructCollectionType(List.class, Death.class),
            List.of(Death.UNSEEN, Death.PENDING, Death.RUNNING),
            deaths -> !deaths.isEmpty() && deaths.stream().allMatch(Objects::nonNull),
            "a list of one or more of " + List.of(Death.values()));

    /** From a launch or a start until the instance runs. */
    public static final Setting<Duration> BUILD_TIME = Setting.duration("buildTime", Duration.ofSeconds(1));

    public static final Setting<Duration> SHUTDOWN_TIME = Setting.duration("shutdownTime", Duration.ofMillis(500));

    /** How long a volume takes to be made, attached, grown or deleted. */
    public static final Setting<Duration> VOLUME_TIME = Setting.duration("volumeTime", Duration.ofMillis(300));

    /** How long a volume that has grown takes no further change. */
    public static final Setting<Duration> OPTIMIZE_TIME = Setting.duration("optimizeTime", Duration.ofSeconds(1));

    /** How long a new instance is unknown to every call but a replay of its launch. */
    public static final Setting<Duration> VISIBILITY_LAG = Setting.duration("visibilityLag", Duration.ofMillis(300));

    /** How long a terminated instance keeps its tags. It is listed for an hour. */
    public static final Setting<Duration> TAG_RETENTION = Setting.duration("tagRetention", Duration.ofHours(1));

    public static final Setting<Integer> PAGE_SIZE = Setting.number("pageSize", 1000, 1, 1000);
    public static final Setting<List<String>> FULL_ZONES = Setting.someOf("fullZones", ZONES);
    public static final Setting<List<String>> FULL_SPOT_ZONES = Setting.someOf("fullSpotZones", ZONES);

    /** The instance types that no zone has room for. */
    public static final Setting<List<String>> FULL_TYPES = Setting.someOf("fullTypes", TYPES);

    /** The request buckets' sizes and refills, as a percentage of those that AWS documents. 0 turns throttling off. */
    public static final Setting<Integer> RATE_LIMIT_PERCENT = Setting.number("rateLimitPercent", 100, 0, 1_000_000);

    public static final String IMDSV2 = "imdsv2";
    public static final String ENCRYPTION = "encryption";

    /** What the organisation's policy demands of every launch. */
    public static final Setting<List<String>> REQUIRED = Setting.someOf("required", List.of(IMDSV2, ENCRYPTION));

    /** The kinds of instance that do not show the client token that they were launched with. */
    public static final Setting<List<String>> TOKEN_HIDDEN = Setting.someOf("tokenHidden", List.of("spot"));

    /** The one KMS key. */
    public static final String KMS_KEY = "alias/disks";

    public static final List<Setting<?>> ALL = Stream.<Setting<?>>concat(
                    Stream.of(
                            VCPUS,
                            GPU_VCPUS,
                            SPOT_VCPUS,
                            SPOT_GPU_VCPUS,
                            QUOTAS_READABLE,
                            DEATHS,
                            BUILD_TIME,
                            SHUTDOWN_TIME,
                            VISIBILITY_LAG,
                            TAG_RETENTION,
                            PAGE_SIZE,
                            FULL_ZONES,
                            FULL_SPOT_ZONES,
                            FULL_TYPES,
                            VOLUME_TIME,
                            OPTIMIZE_TIME,
                            REQUIRED,
                            TOKEN_HIDDEN,
                            RATE_LIMIT_PERCENT),
                    VOLUME_TYPES.stream().map(AwsSettings::storage))
            .toList();

    private AwsSettings() {}

    /** The total size, in GiB, that the volumes of a type may have. */
    public static Setting<Integer> storage(String volumeType) {
        return Setting.quota("storage." + volumeType, 50 * 1024);
    }

    /** The change that lifts every quota and rate limit. */
    public static ObjectNode unlimited() {
        ObjectNode changes = Json.object().put(RATE_LIMIT_PERCENT.name(), 0);
        ALL.stream()
                .map(Setting::name)
                .filter(name -> name.startsWith("quota."))
                .forEach(name -> changes.put(name, Setting.UNLIMITED));
        return changes;
    }
}
