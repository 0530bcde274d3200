package io.muster.request.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.muster.core.access.Rights;
import io.muster.core.api.Facets;
import io.muster.core.api.MachineFilter;
import io.muster.core.api.ProblemException;
import io.muster.core.lifecycle.Phase;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.ext.web.Router;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Streams over real sockets, so that a client can really stop reading. */
class SubscribersTest {
    private static final int LIMIT = 2;
    private static final int BACKLOG_BYTES = 32 * 1024 * 1024;
    private static final String MEBIBYTE = "x".repeat(1024 * 1024);

    private final Vertx vertx = Vertx.vertx();
    private final Subscribers subscribers = new Subscribers(LIMIT, BACKLOG_BYTES);
    private final AtomicBoolean allowed = new AtomicBoolean(true);
    private final List<Socket> sockets = new ArrayList<>();
    private final HttpServer server;

    SubscribersTest() {
        MachineFilter suspended =
                new MachineFilter(Set.of(), Set.of(), Set.of(), Set.of(Phase.SUSPENDED), Set.of(), Set.of(), Set.of());
        Router router = Router.router(vertx);
        router.get().handler(call -> {
            try {
                subscribers.admit(call, change -> change.concerns(suspended, Rights.UNLIMITED), allowed::get);
            } catch (ProblemException e) {
                var unused = call.response().setStatusCode(e.problem().status()).end();
            }
        });
        server = vertx.createHttpServer()
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    @AfterEach
    void stop() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }

    @Test
    void sendsWhatEntersOrLeavesTheFilterInOrder() throws IOException {
        BufferedReader client = admitted();
        subscribers.publish(Stream.of(
                change(Phase.PENDING, Phase.PROVISIONING, "outside"),
                change(Phase.PROVISIONING, Phase.SUSPENDED, "enters"),
                change(Phase.SUSPENDED, Phase.PROVISIONED, "leaves")));
        assertThat(client.lines().filter(line -> line.startsWith("data: ")).limit(2))
                .containsExactly("data: enters", "data: leaves");
    }

    @Test
    void refusesPastTheLimitUntilAClientLeaves() throws IOException {
        admitted();
        admitted();
        assertThat(connect().readLine()).contains("429");
        sockets.get(0).close();
        await().until(() -> connect().readLine().contains("200"));
    }

    @Test
    void aClientThatStopsReadingLosesItsPlaceAndDelaysNobody() throws IOException {
        admitted();
        BufferedReader quick = admitted();
        for (int i = 0; i < 64; i++) {
            subscribers.publish(Stream.of(change(Phase.SUSPENDED, Phase.SUSPENDED, MEBIBYTE)));
            assertThat(quick.lines().filter(line -> line.startsWith("data: ")).findFirst())
                    .isPresent();
        }
        await().until(() -> connect().readLine().contains("200"));
    }

    @Test
    void aClientThatIsStuckWhileNothingChangesLosesItsPlaceToo() throws IOException {
        admitted();
        admitted();
        subscribers.publish(Stream.generate(() -> change(Phase.SUSPENDED, Phase.SUSPENDED, MEBIBYTE))
                .limit(24));
        assertThat(connect().readLine()).contains("429");
        await().until(() -> {
            subscribers.beat();
            return connect().readLine().contains("200");
        });
    }

    @Test
    void heartbeatsGoOnUntilTheTokenIsWithdrawn() throws IOException {
        BufferedReader client = admitted();
        subscribers.beat();
        assertThat(client.lines().anyMatch(": heartbeat"::equals)).isTrue();
        allowed.set(false);
        subscribers.beat();
        String lastChunk = "0";
        assertThat(client.lines().anyMatch(lastChunk::equals)).isTrue();
    }

    private static Backlog.Change change(Phase before, Phase after, String data) {
        return new Backlog.Change(facets(before), facets(after), "data: " + data + "\n\n");
    }

    private static Facets facets(Phase phase) {
        return new Facets("web", "shop", "lab", phase, null, Map.of(), null);
    }

    private BufferedReader admitted() throws IOException {
        BufferedReader client = connect();
        assertThat(client.readLine()).contains("200");
        return client;
    }

    private BufferedReader connect() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.actualPort());
        sockets.add(socket);
        socket.setSoTimeout(20_000);
        socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: test\r\n\r\n".getBytes(UTF_8));
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }
}
