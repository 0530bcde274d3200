package io.muster.request.notices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.muster.core.notices.Webhook;
import io.muster.request.notices.WebhookClient.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WebhookClientTest {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private Duration timeout = Duration.ofSeconds(30);

    WebhookClientTest() throws IOException {
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private Optional<Failure> postTo(HttpHandler handler) {
        server.createContext("/", handler);
        URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/hook");
        return new WebhookClient(timeout)
                .post(new Destination(new Webhook("id", address, 1, null), null), "msg_1", "{}", Instant.EPOCH)
                .join();
    }

    private static void answer(HttpExchange exchange, int status, String header, String value) throws IOException {
        exchange.getResponseHeaders().add(header, value);
        exchange.sendResponseHeaders(status, -1);
        exchange.close();
    }

    @Test
    void aRedirectIsAFailureAndIsNotFollowed() {
        AtomicInteger calls = new AtomicInteger();

        assertThat(postTo(exchange -> answer(exchange, 307, "Location", "/moved-" + calls.incrementAndGet())))
                .contains(new Failure("answers with status 307", Duration.ZERO));
        assertThat(calls).hasValue(1);
    }

    @Test
    void aWaitThatIsAskedForHasABound() {
        assertThat(postTo(exchange -> answer(exchange, 429, "Retry-After", "999999")))
                .contains(new Failure("answers with status 429", Duration.ofHours(1)));
    }

    @Test
    void anEndlessReplyIsCutOff() {
        AtomicBoolean cut = new AtomicBoolean();

        assertThat(postTo(exchange -> {
                    exchange.sendResponseHeaders(200, 0);
                    try {
                        while (true) {
                            exchange.getResponseBody().write(new byte[8192]);
                        }
                    } finally {
                        cut.set(true);
                    }
                }))
                .isEmpty();
        await().untilTrue(cut);
    }

    @Test
    void aWebhookThatNeverAnswersIsGivenUpOn() {
        timeout = Duration.ofMillis(200);

        assertThat(postTo(exchange -> {})).contains(new Failure("gives no answer within 200ms", Duration.ZERO));
    }

    @Test
    void aDroppedConnectionIsAFailure() {
        assertThat(postTo(HttpExchange::close)).contains(new Failure("gives no valid answer", Duration.ZERO));
    }
}
