package io.muster.simulator.control;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Listener;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Request;
import io.muster.simulator.http.Responder;
import io.muster.simulator.http.Router;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Serves the controls of every cloud over HTTP. */
public final class ControlApi implements Listener.Handler {
    private static final ObjectReader STRICT =
            Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    private final Router<Function<Request, Reply>> router = new Router<>();

    public ControlApi() {
        router.add("GET /health", request -> Reply.ok(Map.of("status", "ready")));
    }

    public <L, A> void add(CloudKind<L, A> kind, CloudControl<L, A> cloud) {
        String root = " /" + kind.name();
        router.add("GET" + root + "/ledger", request -> Reply.ok(cloud.ledger()));
        router.add("GET" + root + "/calls", request -> Reply.ok(cloud.calls()));
        router.add("GET" + root + "/log", request -> Reply.ok(cloud.log()));
        router.add("GET" + root + "/settings", request -> Reply.ok(cloud.settings()));
        router.add("PATCH" + root + "/settings", request -> {
            cloud.configure(read(request, ObjectNode.class));
            return Reply.ok(cloud.settings());
        });
        router.add(
                "POST" + root + "/acts",
                request -> Reply.ok(Map.of("id", cloud.perform(read(request, kind.actType())))));
        router.add("GET" + root + "/faults", request -> Reply.ok(cloud.faults()));
        router.add("POST" + root + "/faults", request -> {
            cloud.inject(read(request, Fault.class));
            return Reply.ok(cloud.faults());
        });
        router.add("DELETE" + root + "/faults", request -> {
            cloud.clearFaults();
            return Reply.ok(cloud.faults());
        });
    }

    @Override
    public void handle(Request request, Responder responder) throws IOException {
        responder.send(answer(request));
    }

    private Reply answer(Request request) {
        try {
            return router.find(request)
                    .map(match -> match.target().apply(request))
                    .orElseGet(() -> error(404, "There is no " + request.method() + " " + request.path()));
        } catch (IllegalArgumentException e) {
            return error(400, String.valueOf(e.getMessage()));
        }
    }

    private static Reply error(int status, String message) {
        return Reply.json(status, Map.of("error", message));
    }

    private static <T> T read(Request request, Class<T> type) {
        try {
            return Optional.ofNullable(STRICT.readValue(request.body(), type))
                    .orElseThrow(() -> new IllegalArgumentException("The body must be a JSON object"));
        } catch (JsonProcessingException e) {
            throw e.getCause() instanceof IllegalArgumentException cause
                    ? cause
                    : new IllegalArgumentException(e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
