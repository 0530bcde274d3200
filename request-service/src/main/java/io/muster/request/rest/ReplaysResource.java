package io.muster.request.rest;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Replay;
import io.muster.core.api.Replayed;
import io.muster.engine.Engine;
import io.muster.engine.log.Topic;
import io.muster.engine.requests.RequestService;
import io.muster.web.Caller;
import io.muster.web.CurrentCaller;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.List;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/v1/replays")
@Produces(MediaType.APPLICATION_JSON)
public class ReplaysResource {
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(3);

    private final RequestService service;
    private final Engine engine;
    private final MemoryLimiter memory;
    private final CurrentCaller caller;

    ReplaysResource(RequestService service, Engine engine, MemoryLimiter memory, CurrentCaller caller) {
        this.service = service;
        this.engine = engine;
        this.memory = memory;
        this.caller = caller;
    }

    @POST
    public RestResponse<Replayed> replay(byte @Nullable [] body) {
        byte[] bytes = requireNonNullElse(body, new byte[0]);
        Replay replay =
                memory.parse(bytes, () -> Replay.read(bytes, engine.clock().instant()));
        service.intake().awaitReady();
        service.intake().requireCurrent(Topic.EVENTS);
        Caller who = caller.get();
        Replayed replayed = replay.deadLetters()
                ? service.redrive().run(replay, who.name(), who.rights())
                : Replayed.of(
                        replay.dryRun(),
                        service.retries(who.name(), who.rights()).matching(replay),
                        List.of());
        if (replay.account() != null
                && replayed.machines().isEmpty()
                && replayed.deadLetters().isEmpty()) {
            // "Nothing matches" must not be the answer to a mistyped name.
            service.accounts().named(replay.account(), who.rights());
        }
        engine.relay().awaitOwn(PUBLISH_WAIT);
        return replay.dryRun() ? RestResponse.ok(replayed) : RestResponse.accepted(replayed);
    }
}
