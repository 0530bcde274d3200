package io.muster.simulator.aws.ec2;

import io.muster.simulator.aws.control.AwsSettings;
import io.muster.simulator.aws.query.Params;
import io.muster.simulator.cloud.Settings;
import io.muster.simulator.http.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** EC2's request buckets, one for each action. They are full after a restart. */
public final class Throttle {
    private static final Rate DESCRIBE = new Rate(100, 20);
    private static final Rate UNBOUNDED_DESCRIBE = new Rate(50, 10);
    private static final Rate OTHER_WRITE = new Rate(50, 5);
    private static final Map<String, Rate> WRITES = Map.of(
            "RunInstances",
            new Rate(5, 2),
            "StartInstances",
            new Rate(5, 2),
            "TerminateInstances",
            new Rate(100, 5),
            "DeleteVolume",
            new Rate(100, 5),
            "CreateTags",
            new Rate(100, 10),
            "DeleteTags",
            new Rate(100, 10));

    private record Rate(int size, int refillPerSecond) {}

    private record Bucket(String action, Rate rate) {}

    private record Level(double tokens, Instant at) {}

    private final Settings settings;
    private final Map<Bucket, Level> levels = new HashMap<>();

    public Throttle(Settings settings) {
        this.settings = settings;
    }

    public void take(String action, Params params, Instant now) {
        double scale = settings.get(AwsSettings.RATE_LIMIT_PERCENT) / 100.0;
        if (scale == 0) {
            return;
        }
        boolean bounded = params.get("Filter.1.Name").isPresent()
                || params.get("MaxResults").isPresent();
        Rate read = bounded ? DESCRIBE : UNBOUNDED_DESCRIBE;
        Bucket bucket = new Bucket(
                action, action.matches("(Describe|Get).*") ? read : WRITES.getOrDefault(action, OTHER_WRITE));
        double size = Math.max(1, bucket.rate().size() * scale);
        Level last = levels.getOrDefault(bucket, new Level(size, now));
        double refilled = Duration.between(last.at(), now).toMillis()
                / 1000.0
                * bucket.rate().refillPerSecond()
                * scale;
        double tokens = Math.min(size, last.tokens() + refilled);
        if (tokens < 1) {
            throw new Refusal(503, "RequestLimitExceeded", "Request limit exceeded.");
        }
        levels.put(bucket, new Level(tokens - 1, now));
    }
}
