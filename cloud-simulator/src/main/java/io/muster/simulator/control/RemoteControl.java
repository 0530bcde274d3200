package io.muster.simulator.control;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One cloud's controls, reached through the control API. A simulator that is down is an {@link UncheckedIOException}. */
public final class RemoteControl<L, A> implements CloudControl<L, A> {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final HttpClient http;
    private final URI root;
    private final CloudKind<L, A> kind;

    public RemoteControl(HttpClient http, URI controlUrl, CloudKind<L, A> kind) {
        this.http = http;
        this.root = controlUrl.resolve("/" + kind.name() + "/");
        this.kind = kind;
    }

    @Override
    public L ledger() {
        return Json.MAPPER.convertValue(send("GET", "ledger", ""), kind.ledgerType());
    }

    @Override
    public Map<String, Long> calls() {
        return Json.MAPPER.convertValue(send("GET", "calls", ""), new TypeReference<Map<String, Long>>() {});
    }

    @Override
    public List<LoggedCall> log() {
        return Json.MAPPER.convertValue(send("GET", "log", ""), new TypeReference<List<LoggedCall>>() {});
    }

    @Override
    public ObjectNode settings() {
        return (ObjectNode) send("GET", "settings", "");
    }

    @Override
    public void configure(ObjectNode changes) {
        send("PATCH", "settings", Json.write(changes));
    }

    @Override
    public String perform(A act) {
        return send("POST", "acts", Json.write(act)).path("id").asText();
    }

    @Override
    public void inject(Fault fault) {
        send("POST", "faults", Json.write(fault));
    }

    @Override
    public List<Fault> faults() {
        return Json.MAPPER.convertValue(send("GET", "faults", ""), new TypeReference<List<Fault>>() {});
    }

    @Override
    public void clearFaults() {
        send("DELETE", "faults", "");
    }

    private JsonNode send(String method, String resource, String body) {
        HttpRequest request = HttpRequest.newBuilder(root.resolve(resource))
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            return switch (response.statusCode()) {
                case 200 -> Json.MAPPER.readTree(response.body());
                case 400 ->
                    throw new IllegalArgumentException(
                            Json.MAPPER.readTree(response.body()).path("error").asText());
                default -> throw new IOException("status " + response.statusCode() + ": " + response.body());
            };
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + request.uri() + " failed: " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted during " + method + " " + request.uri(), e);
        }
    }
}
