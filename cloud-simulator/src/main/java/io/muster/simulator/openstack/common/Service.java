package io.muster.simulator.openstack.common;

import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import java.util.function.Function;

/** Where one service declares its operations: under its own name and path, with its own error format. */
public record Service(Router<Operation> router, Site site, String name, String root, Function<Refusal, Reply> errors) {
    /** Declares an operation, for a route such as {@code GET /servers/{id}} below the service's root. */
    public void on(String operation, String route, Function<Call, Reply> handler) {
        router.add(
                route.replace(" ", " " + root),
                new Operation(
                        name + "." + operation,
                        call -> answer(handler, call).withHeader("X-OpenStack-Request-Id", "req-" + site.newUuid())));
    }

    /** The handler's reply, or its refusal in this service's format. */
    public Reply answer(Function<Call, Reply> handler, Call call) {
        try {
            return handler.apply(call);
        } catch (Refusal refusal) {
            Reply reply = errors.apply(refusal);
            return refusal.status() == 401
                    ? reply.withHeader("WWW-Authenticate", "Keystone uri=\"" + site.url() + "/identity/v3\"")
                    : reply;
        }
    }

    public String url() {
        return site.url() + root;
    }
}
