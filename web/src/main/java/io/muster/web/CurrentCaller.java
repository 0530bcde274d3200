package io.muster.web;

import static java.util.Objects.requireNonNull;

import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;

/** The caller of the request that this thread is answering. */
@Singleton
public class CurrentCaller {
    private static final String KEY = Caller.class.getName();

    private final CurrentVertxRequest request;

    CurrentCaller(CurrentVertxRequest request) {
        this.request = request;
    }

    public Caller get() {
        return of(request.getCurrent());
    }

    public static Caller of(RoutingContext call) {
        return requireNonNull(call.get(KEY), "This path's guard has named no caller");
    }

    /** Empty on a path that needs no token. */
    public Optional<Caller> find() {
        return Optional.ofNullable(request.getCurrent().get(KEY));
    }

    /** For a guard, once it knows who is calling. */
    public static void set(RoutingContext call, Caller caller) {
        call.put(KEY, caller);
    }
}
