package io.muster.status;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.AppliedSpec;
import io.muster.core.api.MachineFilter;
import io.muster.messaging.store.SqlCondition;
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
    /** A fleet file has the pool, and neither its members nor the machines that were claimed from it. */
    private static final String OF_NO_POOL =
            "not exists (select from pool_member where pool_member.name = listing.name)";

    private final StatusReader reads;
    private final Listings listings;
    private final VisibleFleets visible;

    SpecsResource(StatusReader reads, Listings listings, VisibleFleets visible) {
        this.visible = visible;
        this.reads = reads;
        this.listings = listings;
    }

    /** A machine that is being destroyed or forgotten has no spec unless a successor waits, so a page can be short. */
    @GET
    public AppliedSpec.Page list(UriInfo uri) {
        Query query = Query.filtering(uri.getQueryParameters(), "limit", "cursor");
        MachineFilter filter = query.filter();
        SqlCondition living = SqlCondition.of(filter).and(SqlCondition.NOT_OVER);
        SqlCondition where = filter.names().isEmpty() && filter.pools().isEmpty() ? living.and(OF_NO_POOL) : living;
        int limit = query.limit();
        return reads.fresh(() -> {
            Listings.Page page = listings.page(where, query.text("cursor"), limit);
            List<AppliedSpec> specs = reads.latest(page.names())
                    .flatMap(latest ->
                            AppliedSpec.of(requireNonNull(latest.journal().machine())).stream())
                    // The listing has the fleet of the machine that is going, and its successor may be in another.
                    .filter(spec -> visible.get().contains(spec.fleet()))
                    .filter(spec -> filter.fleets().isEmpty() || filter.fleets().contains(spec.fleet()))
                    .toList();
            return new AppliedSpec.Page(specs, page.next());
        });
    }
}
