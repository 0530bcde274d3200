package io.muster.clouds.common.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.muster.clouds.common.SteppedClock;
import io.muster.core.diagnosis.CloudError;
import io.muster.core.diagnosis.Finding;
import io.muster.core.diagnosis.Operation;
import io.muster.core.event.Outcome;
import io.muster.provisioning.cloud.CloudException;
import io.muster.provisioning.cloud.Permit;
import io.muster.simulator.http.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpCallsTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger permits = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer server;
    private HttpCalls http;
    private Url url;

    @BeforeEach
    void connect() {
        connect(null, Permit.CALL_TIMEOUT, new Trust.Standard());
    }

    @AfterEach
    void stop() {
        http.close();
        server.stop(0);
        threads.shutdownNow();
    }

    @ParameterizedTest
    @CsvSource({"400, NONE", "429, NONE", "500, UNKNOWN", "503, UNKNOWN", "307, UNKNOWN"})
    void aWriteIsSentOnceWhateverItsAnswer(int status, Outcome outcome) throws IOException {
        serve(exchange -> {
            exchange.getResponseHeaders().add("Location", url + "/elsewhere");
            answer(exchange, status, "no");
        });

        assertThat(failureOf("POST").outcome()).isEqualTo(outcome);
        assertThat(requests).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"503, 3", "500, 1", "429, 1", "302, 1"})
    void aReadIsRepeatedOnlyAfterAGatewaysErrorAndAsksThePermitEachTime(int status, int sent) throws IOException {
        serve(exchange -> {
            exchange.getResponseHeaders().add("Location", url + "/elsewhere");
            answer(exchange, status, "no");
        });

        assertThat(failureOf("GET").outcome()).isEqualTo(Outcome.NONE);
        assertThat(requests).hasValue(sent);
        assertThat(permits).hasValue(sent);
    }

    @Test
    void aDroppedConnectionIsReadAgainButNotWrittenAgain() throws IOException {
        serve(exchange -> {
            if (requests.get() <= 2) {
                exchange.close();
            } else {
                answer(exchange, 200, "fine");
            }
        });

        assertThat(failureOf("DELETE").outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(requests).hasValue(1);
        assertThat(send("GET").text()).isEqualTo("fine");
    }

    @Test
    void aPartOfAFileMayStartLikeMarkup() throws IOException {
        serve(exchange -> answer(exchange, 206, "<6> booted"));

        assertThat(send("GET").text()).isEqualTo("<6> booted");
    }

    @Test
    void aReplyThatBreaksOffIsNoAnswer() throws IOException {
        serve(exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
            exchange.getResponseBody().flush();
            throw new IOException("hang up");
        });

        CloudException failure = failureOf("POST");

        assertThat(failure.error().code()).isEqualTo(Finding.CONNECTION_FAILED.code());
        assertThat(failure.outcome()).isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void aRefusedConnectionMeansThatNothingWasSent() throws IOException {
        serve(exchange -> answer(exchange, 200, ""));
        server.stop(0);

        CloudException failure = failureOf("POST");

        assertThat(failure.error().code()).isEqualTo(Finding.CONNECTION_FAILED.code());
        assertThat(failure.outcome()).isEqualTo(Outcome.NONE);
    }

    @Test
    void aProxysErrorKeepsItsWordsItsRequestIdAndItsWaitButNotTheToken() throws IOException {
        serve(exchange -> {
            exchange.getResponseHeaders().add("Retry-After", "7");
            exchange.getResponseHeaders().add("X-Request-Id", "abc");
            answer(
                    exchange,
                    503,
                    "<h1>Busy</h1>\n" + exchange.getRequestHeaders().getFirst("X-Token"));
        });

        assertThat(failureOf("GET").error())
                .isEqualTo(new CloudError(
                        Operation.CREATE,
                        503,
                        null,
                        "GET " + url + " answered 503: Busy (secret)",
                        List.of(),
                        Duration.ofSeconds(7),
                        "abc"));
        assertThat(requests).hasValue(1);
    }

    @Test
    void aReplyOfTheLimitIsReadAndALongerOneIsRefusedByName() throws IOException {
        int limit = 32 * 1024 * 1024;
        serve(exchange -> answer(exchange, 200, "a".repeat(requests.get() == 1 ? limit : limit + 1)));

        assertThat(send("GET").text().length()).isEqualTo(limit);
        assertThat(failureOf("GET")).hasMessageContaining("more than 32 MiB");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 500})
    void aReplyOfEndlessSizeIsCutOffAndItsConnectionClosed(int status) throws IOException {
        AtomicBoolean hungUp = new AtomicBoolean();
        serve(exchange -> {
            exchange.sendResponseHeaders(status, 0);
            try {
                while (true) {
                    exchange.getResponseBody().write(new byte[1 << 16]);
                }
            } finally {
                hungUp.set(true);
            }
        });

        assertThat(failureOf("POST")).hasMessageContaining("more than 32 MiB");
        await().untilTrue(hungUp);
    }

    @Test
    void callsThatTimeOutGiveTheirConnectionsBack() throws IOException {
        serve(exchange -> {
            if (exchange.getRequestMethod().equals("GET")) {
                answer(exchange, 200, "fine");
            }
        });
        send("GET");
        connect(null, Duration.ofSeconds(3), new Trust.Standard());

        List<CloudException> failures = inParallel(4, () -> failureOf("POST"));

        assertThat(failures).allMatch(failure -> failure.error().code().equals(Finding.TIMEOUT.code()));
        assertThat(send("GET").text()).isEqualTo("fine");
    }

    @Test
    void callsBeyondTheBulkheadWaitWithoutAskingThePermit() throws IOException {
        Queue<HttpExchange> held = new ConcurrentLinkedQueue<>();
        serve(held::add);
        List<Thread> callers =
                Stream.generate(() -> new Thread(() -> send("POST"))).limit(6).toList();
        callers.forEach(Thread::start);

        await().until(() ->
                held.size() == 4 && callers.stream().allMatch(each -> each.getState() == Thread.State.WAITING));
        assertThat(permits).hasValue(4);

        for (int answered = 0; answered < 6; answered++) {
            answer(await().until(held::poll, Objects::nonNull), 200, "fine");
        }
        await().until(() -> callers.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void anInterruptedWriteHasAnUnknownOutcomeAndKeepsTheInterrupt() throws IOException {
        Thread caller = Thread.currentThread();
        serve(exchange -> caller.interrupt());

        CloudException failure = failureOf("POST");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(failure.error().code()).isEqualTo(Finding.INTERRUPTED.code());
        assertThat(failure.outcome()).isEqualTo(Outcome.UNKNOWN);
    }

    @Test
    void theRateLimitSpacesRequests() throws IOException {
        serve(exchange -> answer(exchange, 200, ""));
        send("GET");
        connect(10.0, Permit.CALL_TIMEOUT, new Trust.Standard());
        long start = System.nanoTime();

        inParallel(6, () -> send("GET"));

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(499));
    }

    @Test
    void aCertificateMustComeFromTheAccountsAuthorityAndNameTheHost() throws Exception {
        Trust authority = serveTlsAs("127.0.0.1");
        CloudException untrusted = failureOf("POST");
        assertThat(untrusted.error().code()).isEqualTo(Finding.TLS_FAILED.code());
        assertThat(untrusted.outcome()).isEqualTo(Outcome.NONE);

        connect(null, Permit.CALL_TIMEOUT, authority);
        assertThat(send("POST").text()).isEqualTo("fine");

        server.stop(0);
        connect(null, Permit.CALL_TIMEOUT, serveTlsAs("other.invalid"));
        assertThat(failureOf("POST").error().code()).isEqualTo(Finding.TLS_FAILED.code());

        connect(null, Permit.CALL_TIMEOUT, new Trust.Anyone());
        assertThat(send("POST").text()).isEqualTo("fine");
        assertThat(requests).hasValue(2);
    }

    private void connect(Double rateLimit, Duration timeout, Trust trust) {
        if (http != null) {
            http.close();
        }
        CallSettings settings = new CallSettings("test", 1, rateLimit, timeout, trust, new SteppedClock());
        http = new HttpCalls(settings, operation -> permits.incrementAndGet(), reply -> Optional.empty());
    }

    private Call call(String method) {
        return Call.of(Operation.CREATE, method, url)
                .withHeader("X-Token", "gAAAAABtoken")
                .concealing("gAAAAABtoken");
    }

    private Reply send(String method) {
        return http.send(call(method));
    }

    private CloudException failureOf(String method) {
        return requireNonNull(catchThrowableOfType(CloudException.class, () -> send(method)), "the call's failure");
    }

    private <T> List<T> inParallel(int count, Supplier<T> action) {
        return Stream.generate(() -> CompletableFuture.supplyAsync(action, threads)).limit(count).toList().stream()
                .map(CompletableFuture::join)
                .toList();
    }

    private void serve(HttpHandler handler) throws IOException {
        start(HttpServer.create(ANY_PORT, 0), "http", handler);
    }

    /** Serves with a new self-signed certificate, which it returns. */
    private Trust serveTlsAs(String name) throws IOException {
        SelfSigned identity = SelfSigned.generate(name, "EC");
        HttpsServer secure = HttpsServer.create(ANY_PORT, 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(identity.serverContext()));
        start(secure, "https", exchange -> answer(exchange, 200, "fine"));
        return Trust.Authorities.read(("# A comment\n" + identity.certificate()).getBytes(UTF_8))
                .orElseThrow();
    }

    private void start(HttpServer unstarted, String scheme, HttpHandler handler) {
        server = unstarted;
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            handler.handle(exchange);
        });
        server.start();
        url = Url.parse(scheme + "://127.0.0.1:" + server.getAddress().getPort())
                .orElseThrow()
                .path("things");
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }
}
