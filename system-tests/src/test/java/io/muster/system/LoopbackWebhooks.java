package io.muster.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Webhooks by name, which note every POST. */
final class LoopbackWebhooks implements AutoCloseable {
    /** Part of each address, as a chat tool's token is. */
    static final String TOKEN = "hook-token-5c1e77a0";

    private static final byte[] KEY = "the key that signs each notice".getBytes(UTF_8);
    static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(KEY);

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, Mode> modes = new ConcurrentHashMap<>();
    private final List<Post> posts = new CopyOnWriteArrayList<>();

    enum Mode {
        TAKES,
        DROPS_THE_CONNECTION,
        NEVER_ANSWERS
    }

    record Post(String webhook, Mode mode, Headers headers, String body, Instant at) {
        String id() {
            return headers.getFirst("webhook-id");
        }

        void assertSigned() throws GeneralSecurityException {
            String timestamp = headers.getFirst("webhook-timestamp");
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
            byte[] signature =
                    mac.doFinal(String.join(".", id(), timestamp, body).getBytes(UTF_8));
            assertThat(headers.getFirst("webhook-signature"))
                    .isEqualTo("v1," + Base64.getEncoder().encodeToString(signature));
            assertThat(Instant.ofEpochSecond(Long.parseLong(timestamp))).isBetween(at.minusSeconds(20), at);
        }
    }

    LoopbackWebhooks() throws IOException {
        server.createContext("/" + TOKEN + "/", this::receive);
        server.start();
    }

    /** A line of the notify file. {@code keys} are in YAML's flow style. */
    String rule(String webhook, String keys) {
        return "- {%s, webhook: 'http://127.0.0.1:%d/%s/%s'}\n"
                .formatted(keys, server.getAddress().getPort(), TOKEN, webhook);
    }

    void set(String webhook, Mode mode) {
        modes.put(webhook, mode);
    }

    /** Those that it did not take too. */
    List<Post> posts(String webhook) {
        return posts.stream().filter(post -> post.webhook().equals(webhook)).toList();
    }

    List<JsonNode> taken(String webhook) {
        return posts(webhook).stream()
                .filter(post -> post.mode() == Mode.TAKES)
                .map(post -> Stack.parse(post.body()))
                .toList();
    }

    /** The kind, the state and the number of machines of each notice that it took. */
    List<String> summaries(String webhook) {
        return taken(webhook).stream()
                .map(notice -> String.join(
                        " ",
                        notice.path("kind").asText(),
                        notice.path("state").asText(),
                        notice.path("machines").asText()))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        String webhook = exchange.getRequestURI().getPath().replaceFirst(".*/", "");
        Mode mode = modes.getOrDefault(webhook, Mode.TAKES);
        posts.add(new Post(
                webhook,
                mode,
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                Instant.now()));
        if (mode == Mode.TAKES) {
            exchange.sendResponseHeaders(204, -1);
        }
        if (mode != Mode.NEVER_ANSWERS) {
            exchange.close();
        }
    }
}
