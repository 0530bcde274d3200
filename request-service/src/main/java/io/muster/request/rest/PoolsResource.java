package io.muster.request.rest;

import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Reply;
import io.muster.core.files.Fields;
import io.muster.core.spec.Names;
import io.muster.core.spec.PoolCommands;
import io.muster.core.spec.PoolNames;
import io.muster.core.spec.Request;
import io.muster.engine.Engine;
import io.muster.engine.requests.RequestTables;
import io.muster.engine.status.PoolPublisher;
import io.muster.engine.store.Journals;
import io.muster.request.client.StatusProxy;
import io.muster.web.CurrentCaller;
import io.muster.web.Query;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The routes of pools. Each refuses a parameter or a key that it does not know. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
public class PoolsResource {
    private final StatusProxy status;
    private final Writes writes;
    private final MemoryLimiter memory;
    private final Engine engine;
    private final RequestTables tables;
    private final CurrentCaller caller;

    PoolsResource(
            StatusProxy status,
            Writes writes,
            MemoryLimiter memory,
            Engine engine,
            RequestTables tables,
            CurrentCaller caller) {
        this.caller = caller;
        this.status = status;
        this.writes = writes;
        this.memory = memory;
        this.engine = engine;
        this.tables = tables;
    }

    @GET
    @Path("pools")
    public Response list(UriInfo uri) {
        return status.forward(client -> client.pools(status.fleets(), uri.getQueryParameters()));
    }

    @GET
    @Path("pool-specs")
    public Response specs(UriInfo uri) {
        return status.forward(client -> client.poolSpecs(status.fleets(), uri.getQueryParameters()));
    }

    @GET
    @Path("pools/{name}")
    public Response one(UriInfo uri, @PathParam("name") String name) {
        Query.requireNone(uri.getQueryParameters());
        Response answer = status.forward(client -> client.pool(status.fleets(), checked(name)));
        return answer.getStatus() == 404
                ? accepted(name).map(own -> Response.ok(own).build()).orElse(answer)
                : answer;
    }

    @POST
    @Path("pools/{name}/scale")
    public RestResponse<Reply> scale(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        return writes.accept(call, read(uri, body, fields -> PoolCommands.scale(checked(name), fields)));
    }

    @POST
    @Path("pools/{name}/rollout")
    public RestResponse<Reply> rollout(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        return writes.accept(call, read(uri, body, fields -> PoolCommands.rollout(checked(name), fields)));
    }

    @POST
    @Path("pools/{name}/claims")
    public RestResponse<MachineStatus> claim(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        return writes.claim(call, read(uri, body, fields -> PoolCommands.claim(checked(name), fields)));
    }

    @DELETE
    @Path("pools/{name}")
    public RestResponse<Reply> destroy(HttpServerRequest call, UriInfo uri, @PathParam("name") String name) {
        Request request = new Request.DestroyPool(checked(name));
        return new Query(uri.getQueryParameters(), "dryRun").flag("dryRun")
                ? writes.dryRun(request)
                : writes.accept(call, request);
    }

    public static String checked(String name) {
        if (!Names.isValid(name)) {
            throw ProblemException.noPool(name);
        }
        return name;
    }

    private Request read(UriInfo uri, byte @Nullable [] body, Function<Fields, Request> reader) {
        Query.requireNone(uri.getQueryParameters());
        return memory.readCommand(body, reader);
    }

    /** By this service's own journals, for a pool that status-service has not yet heard of. */
    private Optional<PoolStatus> accepted(String name) {
        Journals journals = engine.store().journals();
        return engine.store()
                .call(() -> journals.read(List.of(PoolNames.key(name))).values().stream()
                        .filter(caller.get().rights()::sees)
                        .findFirst()
                        .flatMap(pool -> PoolPublisher.statusOf(
                                pool.expected(),
                                journals,
                                tables.pools().members(),
                                engine.clock().instant())));
    }
}
