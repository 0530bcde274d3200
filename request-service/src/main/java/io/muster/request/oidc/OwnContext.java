package io.muster.request.oidc;

import io.smallrye.common.vertx.VertxContext;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.function.Supplier;

/**
 * Runs Quarkus's OIDC calls on a Vert.x context of their own. Each of Mutiny's callbacks swaps its context's request scope for an empty one
 * while it runs. On the request's context, the thread that the last callback wakes could find itself without its request.
 */
final class OwnContext {
    private OwnContext() {}

    static <T> Uni<T> run(Vertx vertx, Supplier<Uni<? extends T>> work) {
        Context own = VertxContext.createNewDuplicatedContext(VertxContext.getRootContext(vertx.getOrCreateContext()));
        return Uni.createFrom().<T>deferred(work).runSubscriptionOn(job -> own.runOnContext(now -> job.run()));
    }
}
