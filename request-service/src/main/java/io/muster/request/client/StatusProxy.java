package io.muster.request.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.json.Json;
import io.muster.web.CurrentCaller;
import io.muster.web.FleetsHeader;
import jakarta.inject.Singleton;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.core.Response;
import java.util.function.Function;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Passes status-service's answers on unread, so that a newer one's fields get through. */
@Singleton
public class StatusProxy {
    private final StatusClient client;
    private final CurrentCaller caller;

    StatusProxy(@RestClient StatusClient client, CurrentCaller caller) {
        this.client = client;
        this.caller = caller;
    }

    /** The fleets that this request's caller may see, for the calls that take them. A stranger sees none. */
    public String fleets() {
        return caller.find()
                .map(known -> FleetsHeader.of(known.rights().fleets()))
                .orElse("-");
    }

    /** Its answer, whatever the status. The entity is a {@code byte[]}. */
    public Response forward(Function<StatusClient, Response> call) {
        try (Response answer = call.apply(client)) {
            if (answer.getStatus() == 401) {
                throw Problem.Kind.UNAVAILABLE.exception(
                        "status-service refuses request-service's token. Give both the same token file.");
            }
            return Response.status(answer.getStatus())
                    .type(answer.getMediaType())
                    .header("Retry-After", answer.getHeaderString("Retry-After"))
                    .header("ETag", answer.getHeaderString("ETag"))
                    .entity(requireNonNullElse(answer.readEntity(byte[].class), new byte[0]))
                    .build();
        } catch (ProcessingException e) {
            throw Problem.Kind.UNAVAILABLE.exception(
                    "status-service does not answer. Machines are not affected; try again.");
        }
    }

    /** Like {@link #forward}, but any status other than 200 is thrown as its problem. */
    public Response forwardOrThrow(Function<StatusClient, Response> call) {
        Response answer = forward(call);
        if (answer.getStatus() != 200) {
            throw new ProblemException(Json.readWhole((byte[]) answer.getEntity(), Problem.class)
                    .orElseGet(() -> Problem.Kind.UNAVAILABLE.problem(
                            "status-service answers request-service with status " + answer.getStatus() + ".")));
        }
        return answer;
    }

    /** The body of {@link #forwardOrThrow}. */
    public String text(Function<StatusClient, Response> call) {
        return new String((byte[]) forwardOrThrow(call).getEntity(), UTF_8);
    }
}
