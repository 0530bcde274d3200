package io.muster.messaging;

import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** A service is ready only once it has caught up with the log after its start. */
@Singleton
@Readiness
class CaughtUp implements HealthCheck {
    private final Progress progress;

    CaughtUp(Progress progress) {
        this.progress = progress;
    }

    @Override
    public HealthCheckResponse call() {
        var response = HealthCheckResponse.named("caught up with the log");
        try {
            return response.status(progress.hasCaughtUp(Topic.EVENTS)).build();
        } catch (RuntimeException e) {
            return response.down().build();
        }
    }
}
