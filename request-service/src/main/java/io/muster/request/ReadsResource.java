package io.muster.request;

import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.Statuses;
import io.muster.engine.store.Journals;
import io.muster.messaging.store.Database;
import io.muster.web.Access;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Passes reads on to status-service, and stands in for it where it has not yet heard of an accepted machine. */
@Path("/v1/machines")
@Produces(MediaType.APPLICATION_JSON)
public class ReadsResource {
    private final StatusClient status;
    private final Access access;
    private final Database database;
    private final Journals journals;
    private final InstantSource clock;

    ReadsResource(
            @RestClient StatusClient status, Access access, Database database, Journals journals, InstantSource clock) {
        this.status = status;
        this.access = access;
        this.database = database;
        this.journals = journals;
        this.clock = clock;
    }

    @GET
    public Response list(UriInfo uri) {
        return passOn(() -> status.list(access.header(), uri.getQueryParameters()));
    }

    @GET
    @Path("{name}")
    public Response one(@PathParam("name") String name) {
        Response answer = passOn(() -> status.one(access.header(), WritesResource.checked(name)));
        return answer.getStatus() != 404
                ? answer
                : accepted(name).map(own -> Response.ok(own).build()).orElse(answer);
    }

    @GET
    @Path("{name}/history")
    public Response history(@PathParam("name") String name, UriInfo uri) {
        Response answer =
                passOn(() -> status.history(access.header(), WritesResource.checked(name), uri.getQueryParameters()));
        return answer.getStatus() == 404 && accepted(name).isPresent()
                ? Response.ok(new HistoryEntry.Page(name, List.of(), null)).build()
                : answer;
    }

    private Optional<MachineStatus> accepted(String name) {
        return Optional.ofNullable(
                        database.call(() -> journals.read(List.of(name))).get(name))
                .flatMap(journal -> Statuses.of(journal.expected(), clock.instant()));
    }

    static Response passOn(Supplier<Response> call) {
        try (Response answer = call.get()) {
            if (answer.getStatus() == 401) {
                throw Problem.Kind.UNAVAILABLE.exception(
                        "status-service refuses request-service's token. Give both the same token file.");
            }
            return Response.status(answer.getStatus())
                    .type(answer.getMediaType())
                    .header("Retry-After", answer.getHeaderString("Retry-After"))
                    .entity(answer.readEntity(byte[].class))
                    .build();
        } catch (ProcessingException e) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "status-service does not answer. Machines are not affected; try again.");
        }
    }
}
