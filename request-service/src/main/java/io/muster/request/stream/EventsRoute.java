package io.muster.request.stream;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.MachineFilter;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.messaging.runtime.ThreadLoop;
import io.muster.web.Caller;
import io.muster.web.CurrentCaller;
import io.muster.web.Problems;
import io.muster.web.Query;
import io.muster.web.Tokens;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** A plain route and not a resource, since it must see when a socket is full. */
@Singleton
class EventsRoute {
    private static final long BACKLOG_BYTES = 16 * 1024 * 1024;
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);

    private final Tokens tokens;
    private final Subscribers subscribers;
    private final StatusTail tail;
    private final ThreadLoop heartbeats;
    private volatile boolean ending;

    EventsRoute(
            Tokens tokens,
            @Identifier("default-kafka-broker") Map<String, Object> brokerSettings,
            @ConfigProperty(name = "muster.max-streams", defaultValue = "256") int maxStreams) {
        this.tokens = tokens;
        subscribers = new Subscribers(maxStreams, BACKLOG_BYTES);
        tail = new StatusTail(brokerSettings, subscribers);
        heartbeats = new ThreadLoop("heartbeats", () -> {
            subscribers.beat();
            return HEARTBEAT;
        });
    }

    void route(@Observes Router router) {
        router.get("/v1/events").handler(this::answer);
    }

    void start(@Observes StartupEvent start) {
        tail.start();
        heartbeats.start();
        // Quarkus waits for open requests before it announces its shutdown, and a stream never ends by itself.
        Runtime.getRuntime().addShutdownHook(new Thread(this::endStreams, "end-streams"));
    }

    void stop(@Observes ShutdownEvent stop) {
        heartbeats.stop();
        tail.stop();
    }

    private void endStreams() {
        ending = true;
        subscribers.closeAll();
    }

    /** A token that cannot be checked, or whose fleets have changed, ends its stream, and must not stop the others' heartbeats. */
    private boolean isStill(Caller caller, String token) {
        try {
            return tokens.identify(token)
                    .filter(now -> now.rights().fleets().equals(caller.rights().fleets()))
                    .isPresent();
        } catch (ProblemException e) {
            return false;
        }
    }

    private void answer(RoutingContext call) {
        try {
            Map<String, List<String>> parameters = new HashMap<>();
            call.queryParams()
                    .forEach((name, value) -> parameters
                            .computeIfAbsent(name, any -> new ArrayList<>())
                            .add(value));
            MachineFilter filter = Query.filtering(parameters).filter();
            if (ending || !tail.isFollowing()) {
                throw Problem.Kind.UNAVAILABLE.exception("request-service is starting or stopping. Try again.");
            }
            String token =
                    requireNonNull(call.request().getHeader("Authorization")).substring("Bearer ".length());
            Caller caller = CurrentCaller.of(call);
            subscribers.admit(call, change -> change.concerns(filter, caller.rights()), () -> isStill(caller, token));
        } catch (ProblemException e) {
            Problems.send(call, e.problem());
        }
    }
}
