package io.muster.web;

import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;

/** Many clients send all of a body before they read, and would see a broken connection in place of the answer. */
public final class UnreadBodies {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private UnreadBodies() {}

    /** Reads the body and keeps none of it. One that is too long, or too slow, has its connection closed. */
    public static void discard(RoutingContext call, long maxBytes) {
        HttpServerRequest request = call.request();
        if (request.isEnded()) {
            return;
        }
        long timer = call.vertx().setTimer(TIME_LIMIT.toMillis(), late -> close(request));
        request.handler(chunk -> {
                    if (request.bytesRead() > maxBytes) {
                        close(request);
                    }
                })
                .endHandler(end -> call.vertx().cancelTimer(timer))
                .resume();
    }

    private static void close(HttpServerRequest request) {
        var unused = request.connection().close();
    }
}
