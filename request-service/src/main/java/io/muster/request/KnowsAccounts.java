package io.muster.request;

import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Until it has read the accounts, this service answers every write with a 503. */
@Singleton
@Readiness
class KnowsAccounts implements HealthCheck {
    private final Progress progress;

    KnowsAccounts(Progress progress) {
        this.progress = progress;
    }

    @Override
    public HealthCheckResponse call() {
        var response = HealthCheckResponse.named("caught up with the accounts");
        try {
            return response.status(progress.hasCaughtUp(Topic.ACCOUNTS)).build();
        } catch (RuntimeException e) {
            return response.down().build();
        }
    }
}
