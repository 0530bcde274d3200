package io.muster.request.stream;

import io.muster.core.api.Problem;
import io.vertx.core.Vertx;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** This replica's open streams. */
final class Subscribers {
    private final Backlog backlog;
    private final int limit;
    private final Set<Subscriber> open = ConcurrentHashMap.newKeySet();

    Subscribers(int limit, long backlogBytes) {
        this.limit = limit;
        backlog = new Backlog(backlogBytes);
    }

    /** Answers the call with a stream. Call it on the event loop. */
    synchronized void admit(RoutingContext call, Predicate<Backlog.Change> filter, BooleanSupplier stillAllowed) {
        if (open.size() >= limit) {
            throw Problem.Kind.TOO_MANY_REQUESTS.exception(
                    "This replica has its " + limit + " streams open. Close one, or poll `GET /v1/machines`.");
        }
        Subscriber subscriber = new Subscriber(backlog, filter, stillAllowed, call.request(), Vertx.currentContext());
        var unused = call.addEndHandler(ended -> open.remove(subscriber));
        // The end handler is not called for a client that disconnected while its token was checked.
        if (!call.response().closed()) {
            open.add(subscriber);
            subscriber.open();
        }
    }

    /** The changes are not even read while nobody listens. */
    void publish(Stream<Backlog.Change> changes) {
        if (open.isEmpty()) {
            backlog.clear();
            return;
        }
        changes.forEachOrdered(backlog::add);
        open.forEach(Subscriber::wake);
    }

    void beat() {
        open.forEach(Subscriber::beat);
    }

    void closeAll() {
        open.forEach(Subscriber::close);
    }
}
