package io.muster.simulator.azure.arm;

import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The documented token buckets of the front door, Compute and Network. They start full again after a restart. */
final class RateLimits {
    private static final int MAX_BUCKETS = 200_000;

    private record Limit(String name, int size, double perSecond) {}

    private record Level(double tokens, Instant at) {}

    private static final Map<String, Limit> BY_SUBSCRIPTION = Map.of(
            "compute.putVm", perMinute("PutVM", 1500),
            "compute.reapplyVm", perMinute("UpdateVM", 1500),
            "compute.deleteVm", perMinute("DeleteVM", 1500),
            "compute.showVm", perMinute("LowCostGet", 24_000),
            "compute.listVms", perMinute("HighCostGet", 900),
            "compute.showOperation", perMinute("GetOperation", 15_000));
    private static final Map<String, Limit> BY_RESOURCE = Map.of(
            "compute.putVm", perMinute("PutVMResource", 12),
            "compute.reapplyVm", perMinute("UpdateVMResource", 12),
            "compute.deleteVm", perMinute("DeleteVMResource", 12),
            "compute.showVm", perMinute("LowCostGetResource", 36),
            "compute.showOperation", perMinute("GetOperationResource", 45));

    /** These share the buckets of a reapply. */
    private static final Set<String> UPDATES =
            Set.of("compute.startVm", "compute.restartVm", "compute.powerOffVm", "compute.attachToVm");

    private final Settings settings;
    private final Map<String, Level> levels = new HashMap<>();

    RateLimits(Settings settings) {
        this.settings = settings;
    }

    /** Each of Compute's buckets gains a third of its size a minute. */
    private static Limit perMinute(String name, int size) {
        return new Limit(name, size, size / 3.0 / 60);
    }

    void admit(String operation, Call call) {
        if (settings.get(AzureSettings.RATE_LIMIT_PERCENT) == 0) {
            return;
        }
        Limit front = switch (call.request().method()) {
            case "GET" -> new Limit("read", 250, 25);
            case "DELETE" -> new Limit("delete", 200, 10);
            default -> new Limit("write", 200, 10);
        };
        takeAtFrontDoor(front, call.now());
        if (operation.startsWith("network.")) {
            int inFiveMinutes = front.name().equals("read") ? 10_000 : 1000;
            takeAtFrontDoor(new Limit("network " + front.name(), inFiveMinutes, inFiveMinutes / 300.0), call.now());
        }
        String counted = UPDATES.contains(operation) ? "compute.reapplyVm" : operation;
        takeInCompute(BY_RESOURCE.get(counted), call.variables().getOrDefault("name", ""), call.now());
        takeInCompute(BY_SUBSCRIPTION.get(counted), "", call.now());
    }

    private void takeAtFrontDoor(Limit limit, Instant now) {
        long wait = take(limit, "", now);
        if (wait > 0) {
            throw new ArmError(
                            429,
                            "SubscriptionRequestsThrottled",
                            "Number of '" + limit.name() + "' requests for subscription '" + Ids.SUBSCRIPTION
                                    + "' exceeded. Please try again after '" + wait + "' seconds.")
                    .retryAfter(wait);
        }
    }

    private void takeInCompute(@Nullable Limit limit, String resource, Instant now) {
        if (limit == null) {
            return;
        }
        long wait = take(limit, resource, now);
        if (wait > 0) {
            throw new ArmError(
                            429,
                            "OperationNotAllowed",
                            "The server rejected the request because too many requests have been received for this subscription.")
                    .withDetail(
                            "TooManyRequests",
                            Json.write(Json.object()
                                    .put("operationGroup", limit.name())
                                    .put("allowedRequestCount", limit.size())))
                    .retryAfter(wait);
        }
    }

    /** Takes a token and returns zero, or else the seconds until there is one. */
    private long take(Limit limit, String resource, Instant now) {
        if (levels.size() >= MAX_BUCKETS) {
            levels.clear();
        }
        double scale = settings.get(AzureSettings.RATE_LIMIT_PERCENT) / 100.0;
        double size = Math.max(1, limit.size() * scale);
        double rate = limit.perSecond() * scale;
        String key = limit.name() + " " + resource;
        Level before = levels.getOrDefault(key, new Level(size, now));
        double tokens = Math.min(
                size,
                before.tokens()
                        + rate * Math.max(0, Duration.between(before.at(), now).toNanos()) / 1e9);
        levels.put(key, new Level(tokens < 1 ? tokens : tokens - 1, now));
        return tokens < 1 ? (long) Math.ceil((1 - tokens) / rate) : 0;
    }
}
