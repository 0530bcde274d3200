package io.muster.request.console;

import io.muster.web.console.Visit;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestQuery;

/** The console's routes at status-service. */
@RegisterRestClient(configKey = "status")
@Path("/console")
public interface PagesClient {
    String AUTHORIZATION = "Authorization";

    @POST
    @Path("pages/{page}")
    @Consumes(MediaType.APPLICATION_JSON)
    Response page(
            @HeaderParam(AUTHORIZATION) String token,
            @PathParam("page") String page,
            @RestQuery Map<String, List<String>> query,
            Visit visit);

    @GET
    @Path("assets/{file}")
    Response asset(@HeaderParam(AUTHORIZATION) String token, @PathParam("file") String file);

    /** The names of a concern's machines, one a line. */
    @GET
    @Path("members")
    Response members(@HeaderParam(AUTHORIZATION) String token, @RestQuery String concern);
}
