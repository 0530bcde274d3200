package io.muster.request.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.access.Rights;
import io.muster.core.api.Problem;
import io.muster.core.files.Node;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.core.spec.RequestReader;
import io.muster.core.text.Spelling;
import io.muster.core.text.Texts;
import io.muster.engine.requests.Intake;
import io.muster.web.Query;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What the query of an apply or a plan asks for: {@code ?replace=NAME} for any of its machines, and {@code ?prune=true}. */
record ApplyOptions(SortedSet<String> replace, boolean prune) {
    static ApplyOptions of(HttpServerRequest call) {
        Query query = new Query(parameters(call.uri()), "replace", "prune");
        return new ApplyOptions(new TreeSet<>(query.all("replace")), query.flag("prune"));
    }

    /** The framework's own reading drops every parameter after the 1,024th silently. */
    private static Map<String, List<String>> parameters(String uri) {
        try {
            return new QueryStringDecoder(uri, UTF_8, true, Integer.MAX_VALUE, true).parameters();
        } catch (IllegalArgumentException e) {
            throw Problem.Kind.BAD_REQUEST.exception("The query has a `%` that two hex digits do not follow.");
        }
    }

    Request.Apply read(Intake intake, Rights rights, List<Node> documents) {
        Request.Apply fleet = intake.read(rights, reader -> reader.readFleets(documents));
        Set<String> listed = fleet.machines().stream().map(Request.Wanted::name).collect(Collectors.toSet());
        for (String name : replace) {
            if (!listed.contains(name)) {
                refuseIfOfPool(name, fleet);
                throw Problem.Kind.BAD_REQUEST.exception("Cannot replace " + Texts.quoted(name)
                        + ", which the fleet does not list" + Spelling.hint(name, listed));
            }
        }
        return fleet.replacing(replace).pruning(prune ? RequestReader.fleets(documents) : Set.of());
    }

    private static void refuseIfOfPool(String name, Request.Apply fleet) {
        for (Request.WantedPool pool : fleet.pools()) {
            if (pool.name().equals(name) || PoolNames.poolFor(name).equals(Optional.of(pool.name()))) {
                throw Problem.Kind.BAD_REQUEST.exception(
                        "Cannot replace " + Texts.quoted(name) + ": pool `" + pool.name()
                                + "` replaces its members itself. Use `muster rollout restart " + pool.name()
                                + "` for all of them, or destroy one.");
            }
        }
    }
}
