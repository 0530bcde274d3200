package io.muster.request.rest;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Reply;
import io.muster.core.spec.Names;
import io.muster.core.spec.Request;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.RequestService;
import io.muster.web.CurrentCaller;
import io.muster.web.Query;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
public class WritesResource {
    private final Intake intake;
    private final MemoryLimiter memory;
    private final Writes writes;
    private final CurrentCaller caller;

    WritesResource(RequestService service, MemoryLimiter memory, Writes writes, CurrentCaller caller) {
        intake = service.intake();
        this.memory = memory;
        this.writes = writes;
        this.caller = caller;
    }

    /** Takes any media type, since YAML has several and curl's default is neither JSON nor YAML. */
    @POST
    @Path("machines")
    public RestResponse<Reply> apply(HttpServerRequest call, byte @Nullable [] body) {
        ApplyOptions options = ApplyOptions.of(call);

        intake.awaitReady();
        return memory.withFleet(
                requireNonNullElse(body, new byte[0]),
                documents -> options.read(intake, caller.get().rights(), documents),
                fleet -> writes.accept(call, fleet.request(), fleet.requestId()));
    }

    @POST
    @Path("machines/{name}/retry")
    public RestResponse<Reply> retry(
            HttpServerRequest call,
            @PathParam("name") String name,
            @QueryParam("uid") @Nullable String uid,
            @QueryParam("adopt") @Nullable String adopt) {
        return writes.accept(call, new Request.Retry(checked(name), uid, adopt));
    }

    @DELETE
    @Path("machines/{name}")
    public RestResponse<Reply> destroy(
            HttpServerRequest call,
            UriInfo uri,
            @PathParam("name") String name,
            @QueryParam("uid") @Nullable String uid) {
        Request request = new Request.Destroy(checked(name), uid);
        // Release 0.1.0 passed over other parameters here, and its users' programs may send some.
        return Query.passingOverOthers(uri.getQueryParameters(), "dryRun").flag("dryRun")
                ? writes.dryRun(request)
                : writes.accept(call, request);
    }

    /** With {@code dryRun=true} it says which machines and pools would go. */
    @DELETE
    @Path("machines")
    public RestResponse<Reply> destroyFleet(HttpServerRequest call, UriInfo uri) {
        List<String> fleets = uri.getQueryParameters().getOrDefault("fleet", List.of());
        boolean dryRun = List.of("true").equals(uri.getQueryParameters().get("dryRun"));
        // A filter that was ignored here would destroy more than was meant.
        if (uri.getQueryParameters().size() != (dryRun ? 2 : 1)
                || fleets.size() != 1
                || !Names.isValid(fleets.get(0))) {
            throw Problem.Kind.BAD_REQUEST.exception(
                    "Name one fleet as `?fleet=NAME`, and nothing else but `dryRun=true`.");
        }
        Request request = new Request.DestroyFleet(fleets.get(0));
        return dryRun ? writes.dryRun(request) : writes.accept(call, request);
    }

    public static String checked(String name) {
        if (!Names.isValid(name)) {
            throw ProblemException.noMachine(name);
        }
        return name;
    }
}
