package io.muster.request.rest;

import static io.muster.request.rest.WritesResource.checked;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Reply;
import io.muster.core.files.Fields;
import io.muster.core.spec.PowerAction;
import io.muster.core.spec.Request;
import io.muster.web.Query;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.time.Duration;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The writes that give one machine a command and no spec. Each refuses a parameter or a key that it does not know. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
public class CommandsResource {
    private final Writes writes;
    private final MemoryLimiter memory;

    CommandsResource(Writes writes, MemoryLimiter memory) {
        this.writes = writes;
        this.memory = memory;
    }

    @POST
    @Path("machines/{name}/stop")
    public RestResponse<Reply> stop(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        return obey(call, body, fields -> new Request.Power(checked(name), uid(uri), PowerAction.STOP));
    }

    @POST
    @Path("machines/{name}/start")
    public RestResponse<Reply> start(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        return obey(call, body, fields -> new Request.Power(checked(name), uid(uri), PowerAction.START));
    }

    @POST
    @Path("machines/{name}/reboot")
    public RestResponse<Reply> reboot(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        return obey(call, body, fields -> new Request.Power(checked(name), uid(uri), PowerAction.REBOOT));
    }

    @POST
    @Path("machines/{name}/extend")
    public RestResponse<Reply> extend(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        return obey(call, body, fields -> {
            fields.require("by", "`by` is required, such as 2h");
            return new Request.Extend(
                    checked(name), uid(uri), requireNonNullElse(fields.duration("by"), Duration.ZERO));
        });
    }

    @POST
    @Path("machines/{name}/ready")
    public RestResponse<Reply> ready(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        return obey(call, body, fields -> new Request.Ready(checked(name), uid(uri), fields.flag("ready", true)));
    }

    @POST
    @Path("machines/{name}/forget")
    public RestResponse<Reply> forget(
            HttpServerRequest call, UriInfo uri, @PathParam("name") String name, byte @Nullable [] body) {
        Query query = new Query(uri.getQueryParameters(), "uid", "force");
        return obey(call, body, fields -> new Request.Forget(checked(name), query.single("uid"), query.flag("force")));
    }

    @DELETE
    @Path("volumes/{machine}/{name}")
    public RestResponse<Reply> destroyVolume(
            HttpServerRequest call, UriInfo uri, @PathParam("machine") String machine, @PathParam("name") String name) {
        Query.requireNone(uri.getQueryParameters());
        return writes.accept(call, new Request.DestroyVolume(checked(machine), name));
    }

    private RestResponse<Reply> obey(HttpServerRequest call, byte @Nullable [] body, Function<Fields, Request> reader) {
        return writes.accept(call, memory.readCommand(body, reader));
    }

    private static @Nullable String uid(UriInfo uri) {
        return new Query(uri.getQueryParameters(), "uid").single("uid");
    }
}
