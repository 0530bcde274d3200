package io.muster.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.cli.StubServer.Response;
import io.muster.core.api.Receipt;
import io.muster.core.api.Reply;
import io.muster.core.json.Json;
import io.muster.core.spec.PoolNames;
import java.util.List;

/** The server's answers about pools, as they are on the wire. */
final class PoolSamples {
    static final String POOLS = "GET /v1/pools";
    static final String WEB = "/v1/pools/web";

    private PoolSamples() {}

    /** At revision 2, with three members that are all available and current. */
    static ObjectNode pool(String name, String state) {
        return Json.read("""
                {"name": "%s", "fleet": "shop", "revision": 2, "state": "%s", "count": 3, "members": 3, "available": 3,
                 "current": 3, "accounts": {"lab": 3}, "why": "It is %s.", "error": null}
                """.formatted(name, state, state), ObjectNode.class);
    }

    static ObjectNode braked(String name) {
        ObjectNode pool = pool(name, "braked").put("current", 0).put("why", "3 new members in a row failed.");
        pool.putObject("error")
                .put("category", "quota")
                .put("message", "No such image")
                .put("advice", "Mend it.");
        return pool;
    }

    static Response pools(ObjectNode... pools) {
        return Samples.list("pools", List.of(pools));
    }

    static ObjectNode member(String name, String phase) {
        return Samples.machine(name, phase).put("pool", PoolNames.poolFor(name).orElseThrow());
    }

    static Receipt poolReceipt(String name, Receipt.Action action) {
        return new Receipt(name, "shop", "uid-" + name, 2, true, null, action);
    }

    static Response poolReply(Receipt pool, Receipt... machines) {
        return new Response(202, Json.write(new Reply(null, true, null, List.of(machines), List.of(pool), null)));
    }

    static ObjectNode poolPlan(String name, String action) {
        return Json.read("""
                {"name": "%s", "fleet": "shop", "action": "%s", "countBefore": 3, "count": 3, "differences": [],
                 "takesIn": [], "accounts": {}, "volumes": [], "warnings": []}
                """.formatted(name, action), ObjectNode.class);
    }

    static ObjectNode planOf(ObjectNode... pools) {
        ObjectNode plan = Samples.plan();
        plan.putArray("pools").addAll(List.of(pools));
        return plan;
    }
}
