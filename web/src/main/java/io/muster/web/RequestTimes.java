package io.muster.web;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Times requests by their status alone, since a path or a method is whatever a stranger sends. */
@Singleton
class RequestTimes {
    private final MeterRegistry meters;

    RequestTimes(MeterRegistry meters) {
        this.meters = meters;
    }

    void watch(@Observes Filters filters) {
        filters.register(this::time, Access.PRIORITY + 1);
    }

    /** Only until the headers are sent, or a stream of events would count as a slow answer. */
    private void time(RoutingContext call) {
        if (!call.request().path().startsWith("/q/health")) {
            Timer.Sample sample = Timer.start(meters);
            call.addHeadersEndHandler(sent -> sample.stop(Timer.builder("muster.http.requests")
                    .description("Time until a request's answer began")
                    .tag("status", String.valueOf(call.response().getStatusCode()))
                    .register(meters)));
        }
        call.next();
    }
}
