package io.muster.web;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.files.BadInputException;
import io.muster.core.json.Json;
import io.muster.core.text.Texts;
import io.muster.engine.Engine;
import io.muster.messaging.store.PostgresStore;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.vertx.core.Context;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jboss.logging.Logger;

/** Answers every failure as an RFC 9457 problem. */
@Provider
public class Problems implements ExceptionMapper<RuntimeException> {
    private static final Logger LOG = Logger.getLogger(Problems.class);

    private final Access access;
    private final CurrentVertxRequest request;

    Problems(Access access, CurrentVertxRequest request) {
        this.access = access;
        this.request = request;
    }

    @Override
    public Response toResponse(RuntimeException failure) {
        Problem problem = of(failure);
        // Only a request that no route takes is answered on the event loop, and that is no write.
        if (!Context.isOnEventLoopThread()) {
            access.noteRefusal(request.getCurrent(), problem);
        }
        Response.ResponseBuilder response = Response.status(problem.status()).entity(Json.write(problem));
        headers(problem).forEach(response::header);
        return response.build();
    }

    /** For a filter or a plain route, whose failures this mapper does not see. */
    public static void send(RoutingContext call, Problem problem) {
        headers(problem).forEach(call.response()::putHeader);
        var unused = call.response().setStatusCode(problem.status()).end(Json.write(problem));
    }

    public static Map<String, String> headers(Problem problem) {
        Map<String, String> headers = new HashMap<>(Map.of("Content-Type", Problem.MEDIA_TYPE));
        switch (problem.status()) {
            case 401 -> headers.put("WWW-Authenticate", "Bearer realm=\"muster\"");
            case 429 -> headers.put("Retry-After", "1");
            case 503 -> headers.put("Retry-After", "2");
            default -> {}
        }
        return headers;
    }

    public static Problem of(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return of(failure.getCause());
        }
        if (failure instanceof ProblemException refusal) {
            return refusal.problem();
        }
        if (failure instanceof BadInputException input) {
            return Problem.of(input);
        }
        if (failure instanceof WebApplicationException http) {
            Response.StatusType status = http.getResponse().getStatusInfo();
            return new Problem(
                    "about:blank",
                    status.getReasonPhrase(),
                    status.getStatusCode(),
                    "See /q/openapi for the routes and their methods.",
                    null);
        }
        if (PostgresStore.isDatabaseOutage(failure) || Engine.isOutageOfLog(failure)) {
            LOG.warnf("A request failed: %s", Texts.line(failure.toString(), 300));
            return Problem.Kind.UNAVAILABLE.problem(
                    "The database or Kafka does not answer. It is safe to send the same request again.");
        }
        LOG.error("A request failed", failure);
        return Problem.Kind.INTERNAL.problem("The service's log has the cause.");
    }
}
