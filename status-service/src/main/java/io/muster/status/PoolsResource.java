package io.muster.status;

import io.muster.core.api.AppliedSpec;
import io.muster.core.api.PoolStatus;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;

@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
public class PoolsResource {
    private final StatusReader reads;
    private final PoolStatusReader pools;

    PoolsResource(StatusReader reads, PoolStatusReader pools) {
        this.reads = reads;
        this.pools = pools;
    }

    @GET
    @Path("pools")
    public PoolStatus.Page list(UriInfo uri) {
        Query query = query(uri);
        int limit = query.limit();
        return reads.fresh(() -> pools.page(query, limit, true));
    }

    @GET
    @Path("pools/{name}")
    public PoolStatus one(@PathParam("name") String name) {
        return reads.fresh(() -> pools.status(name));
    }

    @GET
    @Path("pool-specs")
    public AppliedSpec.Page specs(UriInfo uri) {
        Query query = query(uri);
        int limit = query.limit();
        return reads.fresh(() -> pools.specs(query, limit));
    }

    private static Query query(UriInfo uri) {
        return new Query(uri.getQueryParameters(), "name", "fleet", "limit", "cursor");
    }
}
