package io.muster.status;

import io.muster.core.api.VolumeStatus;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;

@Path("/v1/volumes")
@Produces(MediaType.APPLICATION_JSON)
public class VolumesResource {
    private final StatusReader reads;
    private final VolumeIndex volumes;

    VolumesResource(StatusReader reads, VolumeIndex volumes) {
        this.reads = reads;
        this.volumes = volumes;
    }

    @GET
    public VolumeStatus.Page list(UriInfo uri) {
        Query query = new Query(uri.getQueryParameters(), "name", "fleet", "account", "limit", "cursor");
        int limit = query.limit();
        return reads.fresh(() -> volumes.page(query, limit));
    }
}
