package io.muster.request;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Replay;
import io.muster.core.api.Replayed;
import io.muster.engine.log.Topic;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.requests.Accounts;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.Redrive;
import io.muster.engine.requests.Retries;
import io.muster.web.CurrentCaller;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/v1/replays")
@Produces(MediaType.APPLICATION_JSON)
public class ReplaysResource {
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(3);

    private final Intake intake;
    private final RequestMemory memory;
    private final Accounts accounts;
    private final Retries retries;
    private final Redrive redrive;
    private final OutboxRelay relay;
    private final InstantSource clock;
    private final CurrentCaller caller;

    ReplaysResource(
            Intake intake,
            RequestMemory memory,
            Accounts accounts,
            Retries retries,
            Redrive redrive,
            OutboxRelay relay,
            InstantSource clock,
            CurrentCaller caller) {
        this.caller = caller;
        this.intake = intake;
        this.memory = memory;
        this.accounts = accounts;
        this.retries = retries;
        this.redrive = redrive;
        this.relay = relay;
        this.clock = clock;
    }

    @POST
    public RestResponse<Replayed> replay(byte @Nullable [] body) {
        byte[] bytes = requireNonNullElse(body, new byte[0]);
        Replay replay = memory.parse(bytes, () -> Replay.read(bytes, clock.instant()));
        intake.awaitReady();
        intake.requireCurrent(Topic.EVENTS);
        Replayed replayed = replay.deadLetters()
                ? redrive.run(replay)
                : Replayed.of(
                        replay.dryRun(), retries.matching(replay, caller.get().name()), List.of());
        if (replay.account() != null
                && replayed.machines().isEmpty()
                && replayed.deadLetters().isEmpty()) {
            // "Nothing matches" must not be the answer to a mistyped name.
            accounts.named(replay.account());
        }
        boolean unused = relay.flush(PUBLISH_WAIT);
        return replay.dryRun() ? RestResponse.ok(replayed) : RestResponse.accepted(replayed);
    }
}
