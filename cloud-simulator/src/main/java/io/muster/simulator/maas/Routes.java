package io.muster.simulator.maas;

import static java.util.stream.Collectors.toSet;

import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Request;
import io.muster.simulator.http.Router;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/** MAAS's calls, each known by its method, its path and its {@code op}. */
final class Routes {
    private static final String ROOT = "/MAAS/api/2.0/";

    /** Every route ends in a slash, except that of a single partition, which must not. */
    private static final Pattern PARTITION = Pattern.compile("/partition/[^/]+/?$");

    /** A request whose signature is good. */
    record Signed(Call call, OAuth.User user, Form form) {
        void requireAdministrator() {
            if (!user.isAdministrator()) {
                throw new Refusal(403, "");
            }
        }

        boolean names(String variable, long id) {
            return call.variable(variable).equals(Long.toString(id));
        }
    }

    private final Map<String, Router<Operation>> byOp = new HashMap<>();
    private final OAuth oauth;
    private final Nodes nodes;

    Routes(OAuth oauth, Nodes nodes) {
        this.oauth = oauth;
        this.nodes = nodes;
    }

    static String uri(String path) {
        return ROOT + path + (PARTITION.matcher(path).find() ? "" : "/");
    }

    static Refusal noSuch(String model) {
        return new Refusal(404, "No " + model + " matches the given query.");
    }

    /** Adds a route such as {@code POST machines allocate}, whose third word is the {@code op}, if it has one. */
    void add(String name, String route, Function<Signed, Reply> handler) {
        String[] words = route.split(" ", -1);
        byOp.computeIfAbsent(words.length > 2 ? words[2] : "", op -> new Router<>())
                .add(words[0] + " " + ROOT + words[1], new Operation("maas." + name, call -> answer(call, handler)));
    }

    /** Adds a call about the node that the path's {@code {node}} names. It is one transaction. */
    void addForNode(String name, String route, BiFunction<Signed, Node, Reply> handler) {
        add(name, route, request -> {
            boolean writes = !route.startsWith("GET");
            Node node = nodes.copyOf(request.call().variable("node")).orElseThrow(() -> noSuch("Machine"));
            if (writes) {
                nodes.countWrite(node.systemId);
            }
            if (!request.user().mayUse(node) || (writes && node.locked)) {
                throw new Refusal(403, "");
            }
            Reply reply = handler.apply(request, node);
            if (writes) {
                nodes.save(node);
            }
            return reply;
        });
    }

    Set<String> operations() {
        return byOp.values().stream()
                .flatMap(Router::targets)
                .map(Operation::name)
                .collect(toSet());
    }

    Router.Match<Operation> find(Request request) {
        String op =
                request.query().get("op").or(() -> Form.of(request).text("op")).orElse("");
        return Optional.ofNullable(byOp.get(op))
                .filter(any -> isSpelledRight(request.path()))
                .flatMap(router -> router.find(request))
                .orElseGet(() -> new Router.Match<>(new Operation("unknown", call -> unknown(request, op)), Map.of()));
    }

    private static boolean isSpelledRight(String path) {
        return path.endsWith("/") != PARTITION.matcher(path).find();
    }

    private static Reply unknown(Request request, String op) {
        if (!request.path().startsWith(ROOT)) {
            return refuse(new Refusal(404, "Not Found"));
        }
        return op.isEmpty() || !isSpelledRight(request.path())
                ? refuse(new Refusal(404, "Unknown API endpoint: " + request.path() + "."))
                : refuse(new Refusal(400, "Unrecognised signature: method=" + request.method() + " op=" + op));
    }

    private Reply answer(Call call, Function<Signed, Reply> handler) {
        try {
            return handler.apply(
                    new Signed(call, oauth.authenticate(call.request(), call.now()), Form.of(call.request())));
        } catch (Refusal refusal) {
            return refuse(refusal);
        }
    }

    private static Reply refuse(Refusal refusal) {
        return refusal.code()
                .map(field -> Reply.json(refusal.status(), Map.of(field, List.of(refusal.reason()))))
                .orElseGet(() -> Reply.text(refusal.status(), "text/plain; charset=utf-8", refusal.reason()));
    }
}
