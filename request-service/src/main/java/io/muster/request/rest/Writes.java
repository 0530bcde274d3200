package io.muster.request.rest;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.AuditSubject;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.Reply;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.text.Texts;
import io.muster.core.wishes.Precondition;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.RequestService;
import io.muster.engine.store.Store;
import io.muster.request.access.Routes;
import io.muster.web.Caller;
import io.muster.web.CurrentCaller;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Obeys a caller's write to machines or pools, under the headers that every such write takes. */
@Singleton
public class Writes {
    private static final String IDEMPOTENCY_KEY = "Idempotency-Key";
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(3);

    private final Intake intake;
    private final Store store;
    private final OutboxRelay relay;
    private final Progress progress;
    private final CurrentCaller caller;
    private final CurrentVertxRequest current;

    Writes(
            RequestService service,
            Store store,
            OutboxRelay relay,
            Progress progress,
            CurrentCaller caller,
            CurrentVertxRequest current) {
        this.current = current;
        intake = service.intake();
        this.store = store;
        this.relay = relay;
        this.progress = progress;
        this.caller = caller;
    }

    /** For a write that has no headers to go by. */
    public Reply obey(Request request) {
        intake.awaitReady();
        return obey(request, null, Precondition.NONE);
    }

    RestResponse<Reply> accept(HttpServerRequest call, Request request) {
        intake.awaitReady();
        return accept(call, request, null);
    }

    /** The caller has waited for {@link Intake#awaitReady}. {@code idInBody} counts if there is no key. */
    RestResponse<Reply> accept(HttpServerRequest call, Request request, @Nullable String idInBody) {
        Reply reply = obeyUnderHeaders(call, request, idInBody);
        RestResponse.ResponseBuilder<Reply> response = RestResponse.ResponseBuilder.accepted(reply);
        if (reply.machines().size() == 1 && reply.pools().isEmpty()) {
            response = response.header(
                    "ETag", Precondition.tagOf(reply.machines().get(0).revision()));
        }
        return response.build();
    }

    RestResponse<MachineStatus> claim(HttpServerRequest call, Request claim) {
        // A claim waits for the end of the log as it is obeyed, so asking Kafka for that here too would only slow it.
        if (!progress.hasCaughtUp(Topic.EVENTS)) {
            intake.awaitReady();
        }
        MachineStatus machine =
                requireNonNull(obeyUnderHeaders(call, claim, null).status());
        return RestResponse.ResponseBuilder.create(RestResponse.Status.CREATED, machine)
                .header("Location", "/v1/machines/" + machine.name())
                .header("ETag", Precondition.tagOf(machine.revision()))
                .build();
    }

    /** Says what the request would come to, from the same records that the write itself goes by. */
    RestResponse<Reply> dryRun(Request request) {
        intake.awaitReady();
        Caller who = caller.get();
        return RestResponse.ok(
                store.call(() -> intake.write(request, who.cause(null), who.rights(), true, (writer, journal) -> {})));
    }

    private Reply obeyUnderHeaders(HttpServerRequest call, Request request, @Nullable String idInBody) {
        String header = call.getHeader(IDEMPOTENCY_KEY);
        String key = header != null ? header : idInBody;
        if (key != null && (key.isBlank() || !key.equals(Texts.line(key, RequestReader.MAX_REQUEST_ID)))) {
            throw Problem.Kind.BAD_REQUEST.exception(
                    IDEMPOTENCY_KEY + " must be one line of 1 to " + RequestReader.MAX_REQUEST_ID + " characters.");
        }
        return obey(request, key, new Precondition(tags(call, "If-Match"), tags(call, "If-None-Match")));
    }

    private Reply obey(Request request, @Nullable String key, Precondition precondition) {
        Caller who = caller.get();
        Routes.note(current.getCurrent(), AuditSubject.of(request));
        intake.requireCurrentFor(request, who.rights());
        Reply reply = store.call(() -> intake.obey(request, who.cause(key), who.rights(), precondition));
        // The request is durable already. Waiting only lets the next read show it.
        relay.awaitOwn(PUBLISH_WAIT);
        return reply;
    }

    /** HTTP lets a list be spread over several lines of one header. */
    private static @Nullable String tags(HttpServerRequest call, String header) {
        List<String> lines = call.headers().getAll(header);
        return lines.isEmpty() ? null : String.join(", ", lines);
    }
}
