package io.muster.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;

/** Stands on loopback in front of an OpenStack's Keystone and Nova. It counts Nova's calls, and can lose its replies or deny its servers. */
public final class OpenStackProxy implements AutoCloseable {
    private static final Set<String> OF_ONE_HOP =
            Set.of("connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, HttpServer> fronts = new ConcurrentHashMap<>();
    private final AtomicInteger creates = new AtomicInteger();
    private final AtomicInteger lost = new AtomicInteger();
    private final Set<String> computeOrigins = ConcurrentHashMap.newKeySet();
    private final AtomicInteger computeCalls = new AtomicInteger();
    private final IntPredicate losesCreate;

    private volatile boolean denies;

    private OpenStackProxy(IntPredicate losesCreate) {
        this.losesCreate = losesCreate;
    }

    public static OpenStackProxy lossless() {
        return new OpenStackProxy(number -> false);
    }

    /** It hangs up once Nova has accepted the create. */
    static OpenStackProxy losingEveryThirdCreate() {
        return new OpenStackProxy(number -> number % 3 == 0);
    }

    /** From now on {@link #rewrite} leads this URL's server through the proxy. */
    public void cover(String url) {
        fronts.computeIfAbsent(origin(url), this::listen);
    }

    public int computeCalls() {
        return computeCalls.get();
    }

    public String rewrite(String text) {
        String rewritten = text;
        for (Map.Entry<String, HttpServer> front : fronts.entrySet()) {
            rewritten = rewritten.replace(
                    front.getKey(),
                    "http://127.0.0.1:" + front.getValue().getAddress().getPort());
        }
        return rewritten;
    }

    /** Has every list of servers come back empty, and every read of one with a 404. A delete would still get through. */
    void denyServers(boolean wanted) {
        denies = wanted;
    }

    int creates() {
        return creates.get();
    }

    int lostReplies() {
        return lost.get();
    }

    private static String origin(String url) {
        URI uri = URI.create(url);
        return uri.getScheme() + "://" + uri.getAuthority();
    }

    private void coverCompute(String url) {
        computeOrigins.add(origin(url));
        cover(url);
    }

    private HttpServer listen(String origin) {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.setExecutor(threads);
            server.createContext("/", exchange -> {
                if (computeOrigins.contains(origin)) {
                    computeCalls.incrementAndGet();
                }
                try (exchange) {
                    if (denies
                            && exchange.getRequestMethod().equals("GET")
                            && exchange.getRequestURI().getPath().contains("/servers")) {
                        deny(exchange);
                    } else {
                        answer(exchange, forward(exchange, origin));
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
            server.start();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void deny(HttpExchange exchange) throws IOException {
        boolean list = exchange.getRequestURI().getPath().matches(".*/servers(/detail)?");
        byte[] body = (list
                        ? "{\"servers\": []}"
                        : "{\"itemNotFound\": {\"code\": 404, \"message\": \"No such instance.\"}}")
                .getBytes(UTF_8);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(list ? 200 : 404, body.length);
        exchange.getResponseBody().write(body);
    }

    private HttpResponse<String> forward(HttpExchange exchange, String origin)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(origin + exchange.getRequestURI()))
                .timeout(Duration.ofMinutes(1))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()));
        copy(exchange.getRequestHeaders(), request::header);
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private void answer(HttpExchange exchange, HttpResponse<String> reply) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.endsWith("/servers") && reply.statusCode() == 202 && losesCreate.test(creates.incrementAndGet())) {
            lost.incrementAndGet();
            return;
        }
        if (path.endsWith("/auth/tokens") && reply.statusCode() == 201) {
            for (JsonNode service : Stack.parse(reply.body()).at("/token/catalog")) {
                if (service.path("type").asText().equals("compute")) {
                    Stack.texts(service.path("endpoints"), "/url").forEach(this::coverCompute);
                }
            }
        }
        byte[] body = rewrite(reply.body()).getBytes(UTF_8);
        copy(reply.headers().map(), exchange.getResponseHeaders()::add);
        exchange.sendResponseHeaders(reply.statusCode(), body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    private static void copy(Map<String, List<String>> headers, BiConsumer<String, String> target) {
        headers.forEach((name, values) -> {
            if (!OF_ONE_HOP.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> target.accept(name, value));
            }
        });
    }

    @Override
    public void close() {
        fronts.values().forEach(server -> server.stop(0));
        threads.shutdownNow();
    }
}
