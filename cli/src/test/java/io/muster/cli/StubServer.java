package io.muster.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.muster.core.api.Problem;
import io.muster.core.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server that gives each route's answers in turn, and repeats the last. */
final class StubServer implements AutoCloseable {
    static final Response HANG_UP = new Response(0, "");

    /** The list by which an apply finds what is left over. It has answers of its own, apart from those of a wait. */
    static final String LIVING = "the living";

    record Response(int status, String body, String retryAfter) {
        Response(int status, String body) {
            this(status, body, "");
        }

        static Response of(Problem problem) {
            return new Response(problem.status(), Json.write(problem));
        }
    }

    record Call(String route, String query, String authorization, String idempotencyKey, String bodyAsLatin1) {}

    private final HttpServer server;
    private final Map<String, Deque<Response>> script = new ConcurrentHashMap<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();

    StubServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void on(String route, Response... responses) {
        script.put(route, new ArrayDeque<>(List.of(responses)));
    }

    List<Call> calls() {
        return calls;
    }

    List<Call> calls(String routePrefix) {
        return calls.stream()
                .filter(call -> call.route().startsWith(routePrefix))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String route =
                    String.valueOf(exchange.getRequestURI().getRawQuery()).contains("phase=pending&phase=provisioning")
                            ? LIVING
                            : exchange.getRequestMethod() + " "
                                    + exchange.getRequestURI().getPath();
            calls.add(new Call(
                    route,
                    exchange.getRequestURI().getRawQuery(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    exchange.getRequestHeaders().getFirst("Idempotency-Key"),
                    new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1)));
            Response response = next(route);
            if (!response.equals(HANG_UP)) {
                byte[] body = response.body().getBytes(UTF_8);
                exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
                exchange.getResponseHeaders().add("Connection", "close");
                if (!response.retryAfter().isEmpty()) {
                    exchange.getResponseHeaders().add("Retry-After", response.retryAfter());
                }
                exchange.sendResponseHeaders(response.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Response next(String route) {
        Deque<Response> responses = script.get(route);
        if (responses == null) {
            return Response.of(Problem.Kind.NOT_FOUND.problem("Nothing answers " + route + "."));
        }
        return responses.size() > 1 ? responses.remove() : responses.element();
    }
}
