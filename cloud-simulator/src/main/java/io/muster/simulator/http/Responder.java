package io.muster.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The ways to answer one request, the broken ones included. */
public final class Responder {
    private static final Duration TRICKLE_INTERVAL = Duration.ofMillis(100);
    private static final int MAX_TRICKLES = 6_000;

    private final HttpExchange exchange;
    private final CountDownLatch stopping;
    private int status;

    Responder(HttpExchange exchange, CountDownLatch stopping) {
        this.exchange = exchange;
        this.stopping = stopping;
    }

    public void send(Reply reply) throws IOException {
        status = reply.status();
        byte[] body = reply.body().get().getBytes(UTF_8);
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
        if (body.length > 0) {
            exchange.getResponseBody().write(body);
        }
        exchange.close();
    }

    /** Of the reply that was sent, or 0. */
    public int status() {
        return status;
    }

    /** Waits in real time, since that is what a client's timeouts run on. */
    public void pause(Duration duration) throws IOException {
        try {
            if (stopping.await(duration.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new HangUp();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new HangUp();
        }
    }

    /** Starts a 200 and keeps adding blanks, which defeats a timeout that only watches for silence. */
    public void trickle() throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, 0);
        for (int i = 0; i < MAX_TRICKLES; i++) {
            exchange.getResponseBody().write(' ');
            exchange.getResponseBody().flush();
            pause(TRICKLE_INTERVAL);
        }
        throw new HangUp();
    }
}
