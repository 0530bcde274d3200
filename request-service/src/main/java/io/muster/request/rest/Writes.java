package io.muster.request.rest;

import io.muster.core.api.Problem;
import io.muster.core.api.Reply;
import io.muster.core.event.Cause;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.text.Texts;
import io.muster.core.wishes.Precondition;
import io.muster.engine.outbox.OutboxRelay;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.RequestService;
import io.muster.engine.store.Store;
import io.muster.web.CurrentCaller;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Obeys a caller's write to machines, under the headers that every such write takes. */
@Singleton
public class Writes {
    private static final String IDEMPOTENCY_KEY = "Idempotency-Key";
    private static final Duration PUBLISH_WAIT = Duration.ofSeconds(3);

    private final Intake intake;
    private final Store store;
    private final OutboxRelay relay;
    private final CurrentCaller caller;

    Writes(RequestService service, Store store, OutboxRelay relay, CurrentCaller caller) {
        intake = service.intake();
        this.store = store;
        this.relay = relay;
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
        String header = call.getHeader(IDEMPOTENCY_KEY);
        String key = header != null ? header : idInBody;
        if (key != null && (key.isBlank() || !key.equals(Texts.line(key, RequestReader.MAX_REQUEST_ID)))) {
            throw Problem.Kind.BAD_REQUEST.exception(
                    IDEMPOTENCY_KEY + " must be one line of 1 to " + RequestReader.MAX_REQUEST_ID + " characters.");
        }
        Reply reply = obey(request, key, new Precondition(tags(call, "If-Match"), tags(call, "If-None-Match")));
        RestResponse.ResponseBuilder<Reply> response = RestResponse.ResponseBuilder.accepted(reply);
        if (reply.machines().size() == 1) {
            response = response.header(
                    "ETag", Precondition.tagOf(reply.machines().get(0).revision()));
        }
        return response.build();
    }

    private Reply obey(Request request, @Nullable String key, Precondition precondition) {
        intake.requireCurrentFor(request);
        Cause cause = new Cause(caller.get().name(), key, null);
        Reply reply = store.call(() -> intake.obey(request, cause, precondition));
        // The request is durable already. Waiting only lets the next read show it.
        boolean unused = relay.flush(PUBLISH_WAIT);
        return reply;
    }

    /** HTTP lets a list be spread over several lines of one header. */
    private static @Nullable String tags(HttpServerRequest call, String header) {
        List<String> lines = call.headers().getAll(header);
        return lines.isEmpty() ? null : String.join(", ", lines);
    }
}
