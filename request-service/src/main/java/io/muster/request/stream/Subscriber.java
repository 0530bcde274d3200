package io.muster.request.stream;

import io.vertx.core.Context;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** One open stream. It has no thread or queue: it writes on its connection's event loop, while the socket has room. */
final class Subscriber {
    private static final int CHANGES_AT_ONCE = 64;
    private static final int MAX_STALLED_BEATS = 3;

    private final Backlog backlog;
    private final Predicate<Backlog.Change> filter;
    private final BooleanSupplier stillAllowed;
    private final HttpServerRequest request;
    private final HttpServerResponse response;
    private final Context context;
    private final AtomicBoolean woken = new AtomicBoolean();
    private long place;
    private int stalledBeats;
    private boolean over;

    Subscriber(
            Backlog backlog,
            Predicate<Backlog.Change> filter,
            BooleanSupplier stillAllowed,
            HttpServerRequest request,
            Context context) {
        this.backlog = backlog;
        this.filter = filter;
        this.stillAllowed = stillAllowed;
        this.request = request;
        this.response = request.response();
        this.context = context;
    }

    /** Every change from now on is sent, or else the stream ends. Call it on the event loop. */
    void open() {
        place = backlog.end();
        response.setChunked(true)
                .putHeader("Content-Type", "text/event-stream; charset=utf-8")
                .putHeader("Cache-Control", "no-store")
                .putHeader("X-Accel-Buffering", "no")
                .drainHandler(drained -> wake());
        write(": open\n\n");
    }

    void wake() {
        if (woken.compareAndSet(false, true)) {
            context.runOnContext(turn -> {
                woken.set(false);
                pump();
            });
        }
    }

    /** May block, since it checks the token again. */
    void beat() {
        if (!stillAllowed.getAsBoolean()) {
            close();
            return;
        }
        context.runOnContext(turn -> {
            if (isGone()) {
                return;
            }
            if (!response.writeQueueFull()) {
                write(": heartbeat\n\n");
            } else if (++stalledBeats >= MAX_STALLED_BEATS) {
                end();
            }
        });
    }

    void close() {
        context.runOnContext(turn -> end());
    }

    private void pump() {
        if (isGone()) {
            return;
        }
        List<Backlog.Change> changes = backlog.from(place, CHANGES_AT_ONCE).orElse(null);
        if (changes == null) {
            end();
            return;
        }
        for (Backlog.Change change : changes) {
            if (response.writeQueueFull()) {
                return;
            }
            place++;
            if (filter.test(change)) {
                write(change.event());
            }
        }
        if (!changes.isEmpty()) {
            wake();
        }
    }

    private boolean isGone() {
        return over || response.closed();
    }

    private void write(String text) {
        stalledBeats = 0;
        var unused = response.write(text);
    }

    private void end() {
        if (isGone()) {
            return;
        }
        over = true;
        if (!response.writeQueueFull()) {
            var unused = response.end();
        } else if (request.version() == HttpVersion.HTTP_2) {
            response.reset();
        } else {
            // Vert.x's own close first waits for the client to read what is queued, which it may never do.
            var unused = ((ConnectionBase) request.connection())
                    .channelHandlerContext()
                    .close();
        }
    }
}
