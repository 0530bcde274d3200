package io.muster.request;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestQuery;

/** status-service's routes. Their answers are passed on unread, so a newer one's fields get through. */
@RegisterRestClient(configKey = "status")
@Path("/v1")
public interface StatusClient {
    String AUTHORIZATION = "Authorization";

    @GET
    @Path("holds")
    Response holds(@HeaderParam(AUTHORIZATION) String token, @RestQuery MultivaluedMap<String, String> query);

    @GET
    @Path("machines")
    Response list(@HeaderParam(AUTHORIZATION) String token, @RestQuery MultivaluedMap<String, String> query);

    @GET
    @Path("machines/{name}")
    Response one(@HeaderParam(AUTHORIZATION) String token, @PathParam("name") String name);

    @GET
    @Path("machines/{name}/history")
    Response history(
            @HeaderParam(AUTHORIZATION) String token,
            @PathParam("name") String name,
            @RestQuery MultivaluedMap<String, String> query);
}
