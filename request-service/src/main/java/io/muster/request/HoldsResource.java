package io.muster.request;

import io.muster.web.Access;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/v1/holds")
@Produces(MediaType.APPLICATION_JSON)
public class HoldsResource {
    private final StatusClient status;
    private final Access access;

    HoldsResource(@RestClient StatusClient status, Access access) {
        this.status = status;
        this.access = access;
    }

    @GET
    public Response list(UriInfo uri) {
        return ReadsResource.passOn(() -> status.holds(access.header(), uri.getQueryParameters()));
    }
}
