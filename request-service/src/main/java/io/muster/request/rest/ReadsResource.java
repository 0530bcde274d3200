package io.muster.request.rest;

import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Statuses;
import io.muster.core.wishes.Precondition;
import io.muster.engine.Engine;
import io.muster.request.client.StatusProxy;
import io.muster.web.Caller;
import io.muster.web.CurrentCaller;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Optional;

/** Passes reads on to status-service, and stands in for it where it has not yet heard of an accepted machine. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
public class ReadsResource {
    private final StatusProxy status;
    private final Engine engine;
    private final CloudReads clouds;
    private final CurrentCaller caller;

    ReadsResource(StatusProxy status, Engine engine, CloudReads clouds, CurrentCaller caller) {
        this.status = status;
        this.engine = engine;
        this.clouds = clouds;
        this.caller = caller;
    }

    @GET
    @Path("holds")
    public Response holds(UriInfo uri) {
        return status.forward(client -> client.holds(status.fleets(), uri.getQueryParameters()));
    }

    @GET
    @Path("machines")
    public Response list(UriInfo uri) {
        return status.forward(client -> client.list(status.fleets(), uri.getQueryParameters()));
    }

    @GET
    @Path("specs")
    public Response specs(UriInfo uri) {
        return status.forward(client -> client.specs(status.fleets(), uri.getQueryParameters()));
    }

    @GET
    @Path("volumes")
    public Response volumes(UriInfo uri) {
        return status.forward(client -> client.volumes(status.fleets(), uri.getQueryParameters()));
    }

    @GET
    @Path("machines/{name}")
    public Response one(@PathParam("name") String name) {
        Response answer = status.forward(client -> client.one(status.fleets(), WritesResource.checked(name)));
        return answer.getStatus() != 404
                ? answer
                : accepted(engine, name, caller.get())
                        .map(own -> Response.ok(own)
                                .header("ETag", Precondition.tagOf(own.revision()))
                                .build())
                        .orElse(answer);
    }

    @GET
    @Path("machines/{name}/logs")
    public Response logs(@PathParam("name") String name, UriInfo uri) {
        Query.requireNone(uri.getQueryParameters());
        return Response.ok(clouds.serialConsole(name, caller.get()))
                .header("Cache-Control", "no-store")
                .build();
    }

    @GET
    @Path("machines/{name}/history")
    public Response history(@PathParam("name") String name, UriInfo uri) {
        Response answer = status.forward(
                client -> client.history(status.fleets(), WritesResource.checked(name), uri.getQueryParameters()));
        return answer.getStatus() == 404 && accepted(engine, name, caller.get()).isPresent()
                ? Response.ok(new HistoryEntry.Page(name, List.of(), null)).build()
                : answer;
    }

    /** By this service's own journal, which has every accepted write. */
    static Optional<MachineStatus> accepted(Engine engine, String name, Caller caller) {
        return Optional.ofNullable(engine.store()
                        .call(() -> engine.store().journals().read(List.of(name)))
                        .get(name))
                .filter(caller.rights()::sees)
                .flatMap(journal ->
                        Statuses.of(journal.expected(), engine.clock().instant()));
    }
}
