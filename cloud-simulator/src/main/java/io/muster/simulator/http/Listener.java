package io.muster.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** One listening port. It is bound before it serves, so that what it serves can know its address. */
public final class Listener implements AutoCloseable {
    public interface Handler {
        void handle(Request request, Responder responder) throws IOException;
    }

    private static final System.Logger LOG = System.getLogger(Listener.class.getName());
    private static final int MAX_BODY_BYTES = 16 << 20;
    private static final int MAX_REQUESTS_AT_ONCE = 1024;

    static {
        // Headers and body go out as two writes; with Nagle's algorithm every reply would take 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final ExecutorService threads =
            new ThreadPoolExecutor(0, MAX_REQUESTS_AT_ONCE, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
    private volatile Handler handler = (request, responder) -> responder.send(Reply.empty(503));

    private Listener(HttpServer server) {
        this.server = server;
        server.setExecutor(threads);
        server.createContext("/", this::exchange);
    }

    /** Answers 503 until {@link #serve} is called. Port 0 takes any free port. */
    public static Listener bind(String host, int port) {
        return bind(host, port, null);
    }

    /** As {@link #bind(String, int)}, and speaks HTTPS if there is a {@code tls}. */
    public static Listener bind(String host, int port, @Nullable SSLContext tls) {
        try {
            Listener listener = new Listener(server(new InetSocketAddress(host, port), tls));
            listener.server.start();
            return listener;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on " + host + ":" + port + ": " + e.getMessage(), e);
        }
    }

    private static HttpServer server(InetSocketAddress address, @Nullable SSLContext tls) throws IOException {
        if (tls == null) {
            return HttpServer.create(address, MAX_REQUESTS_AT_ONCE);
        }
        HttpsServer server = HttpsServer.create(address, MAX_REQUESTS_AT_ONCE);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return server;
    }

    public URI url(String host) {
        String scheme = server instanceof HttpsServer ? "https://" : "http://";
        return URI.create(scheme + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort());
    }

    public void serve(Handler handler) {
        this.handler = handler;
    }

    private void exchange(HttpExchange exchange) throws IOException {
        Responder responder = new Responder(exchange, stopping);
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            responder.send(Reply.text(413, "text/plain", "The body is over " + MAX_BODY_BYTES + " bytes."));
            return;
        }
        try {
            handler.handle(read(exchange, body), responder);
        } catch (RuntimeException e) {
            LOG.log(
                    System.Logger.Level.ERROR,
                    "Failed on " + exchange.getRequestURI().getRawPath(),
                    e);
            responder.send(Reply.text(500, "text/plain", "The simulator itself failed: " + e));
        }
    }

    private static Request read(HttpExchange exchange, byte[] body) {
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        URI uri = exchange.getRequestURI();
        return new Request(
                exchange.getRequestMethod(),
                uri.getPath(),
                Query.parse(uri.getRawQuery()),
                headers,
                new String(body, UTF_8));
    }

    @Override
    public void close() {
        stopping.countDown();
        server.stop(0);
        threads.shutdown();
    }
}
