package io.muster.status;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.AppliedSpec;
import io.muster.core.api.MachineFilter;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;

@Path("/v1/specs")
@Produces(MediaType.APPLICATION_JSON)
public class SpecsResource {
    private final StatusReader reads;
    private final Listings listings;

    SpecsResource(StatusReader reads, Listings listings) {
        this.reads = reads;
        this.listings = listings;
    }

    /** A machine that is being destroyed or forgotten has no spec unless a successor waits, so a page can be short. */
    @GET
    public AppliedSpec.Page list(UriInfo uri) {
        Query query = Query.filtering(uri.getQueryParameters(), "limit", "cursor");
        MachineFilter filter = query.filter();
        SqlCondition where = SqlCondition.of(filter).and(SqlCondition.NOT_OVER);
        int limit = query.limit();
        return reads.fresh(() -> {
            Listings.Page page = listings.page(where, query.text("cursor"), limit);
            List<AppliedSpec> specs = reads.latest(page.names())
                    .flatMap(latest ->
                            AppliedSpec.of(requireNonNull(latest.journal().machine())).stream())
                    // The listing has the fleet of the machine that is going, and its successor may be in another.
                    .filter(spec -> filter.fleets().isEmpty() || filter.fleets().contains(spec.fleet()))
                    .toList();
            return new AppliedSpec.Page(specs, page.next());
        });
    }
}
