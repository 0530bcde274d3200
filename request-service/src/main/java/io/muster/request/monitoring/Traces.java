package io.muster.request.monitoring;

import io.quarkus.runtime.Startup;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Sends each leg as a span, if there is somewhere to send it. If not, nothing of OpenTelemetry is even loaded. */
@Singleton
@Startup
class Traces {
    private final @Nullable SpanSender sender;

    Traces(@ConfigProperty(name = "muster.otlp-url") Optional<URI> url) {
        sender = url.isPresent() ? new SpanSender(url.get()) : null;
    }

    void send(Leg leg) {
        if (sender != null) {
            sender.send(leg);
        }
    }

    @PreDestroy
    void close() {
        if (sender != null) {
            sender.close();
        }
    }
}
