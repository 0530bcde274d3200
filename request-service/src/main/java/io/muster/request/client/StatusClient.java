package io.muster.request.client;

import io.muster.core.api.AccountStatus;
import io.muster.web.Access;
import io.muster.web.FleetsHeader;
import io.muster.web.PageRequest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.rest.client.annotation.RegisterProvider;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestQuery;

/** The routes of status-service. Call them through {@link StatusProxy}. */
@RegisterRestClient(configKey = "status")
@RegisterProvider(StatusClient.Authorization.class)
public interface StatusClient {
    @GET
    @Path("v1/holds")
    Response holds(@HeaderParam(FleetsHeader.NAME) String fleets, @RestQuery MultivaluedMap<String, String> query);

    @GET
    @Path("v1/machines")
    Response list(@HeaderParam(FleetsHeader.NAME) String fleets, @RestQuery MultivaluedMap<String, String> query);

    @GET
    @Path("v1/specs")
    Response specs(@HeaderParam(FleetsHeader.NAME) String fleets, @RestQuery MultivaluedMap<String, String> query);

    @GET
    @Path("v1/pools")
    Response pools(@HeaderParam(FleetsHeader.NAME) String fleets, @RestQuery MultivaluedMap<String, String> query);

    @GET
    @Path("v1/pools/{name}")
    Response pool(@HeaderParam(FleetsHeader.NAME) String fleets, @PathParam("name") String name);

    @GET
    @Path("v1/pool-specs")
    Response poolSpecs(@HeaderParam(FleetsHeader.NAME) String fleets, @RestQuery MultivaluedMap<String, String> query);

    @GET
    @Path("v1/volumes")
    Response volumes(@HeaderParam(FleetsHeader.NAME) String fleets, @RestQuery MultivaluedMap<String, String> query);

    @GET
    @Path("v1/machines/{name}")
    Response one(@HeaderParam(FleetsHeader.NAME) String fleets, @PathParam("name") String name);

    @GET
    @Path("v1/machines/{name}/history")
    Response history(
            @HeaderParam(FleetsHeader.NAME) String fleets,
            @PathParam("name") String name,
            @RestQuery MultivaluedMap<String, String> query);

    @POST
    @Path("console/pages")
    @Consumes(MediaType.APPLICATION_JSON)
    Response page(@HeaderParam(FleetsHeader.NAME) String fleets, PageRequest request);

    @GET
    @Path("console/assets/{file}")
    Response asset(@PathParam("file") String file);

    /** The names of the machines of one entry of "Needs attention", one a line. */
    @GET
    @Path("console/members")
    Response members(@HeaderParam(FleetsHeader.NAME) String fleets, @RestQuery String entry);

    /** The fleet's gauges, as a whole scrape in that format. It is asynchronous so that the caller can give up early. */
    @POST
    @Path("fleet-metrics")
    @Consumes(MediaType.APPLICATION_JSON)
    Uni<Response> fleetMetrics(@RestQuery String format, AccountStatus.Page accounts);

    /** The troubles of all fleets, for notices. */
    @POST
    @Path("troubles")
    @Consumes(MediaType.APPLICATION_JSON)
    Response troubles(AccountStatus.Page accounts);

    /** Sends the main token with every call. */
    @Singleton
    class Authorization implements ClientRequestFilter {
        private final Access access;

        Authorization(Access access) {
            this.access = access;
        }

        @Override
        public void filter(ClientRequestContext request) {
            request.getHeaders().putSingle("Authorization", access.header());
        }
    }
}
