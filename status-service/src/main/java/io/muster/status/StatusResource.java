package io.muster.status;

import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineFilter;
import io.muster.core.api.MachineStatus;
import io.muster.core.wishes.Precondition;
import io.muster.messaging.store.SqlCondition;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;

@Path("/v1/machines")
@Produces(MediaType.APPLICATION_JSON)
public class StatusResource {
    private final StatusReader reads;
    private final Listings listings;
    private final Histories histories;

    StatusResource(StatusReader reads, Listings listings, Histories histories) {
        this.reads = reads;
        this.listings = listings;
        this.histories = histories;
    }

    @GET
    public MachineStatus.Page list(UriInfo uri) {
        Query query = Query.filtering(uri.getQueryParameters(), "limit", "cursor");
        MachineFilter filter = query.filter();
        int limit = query.limit();
        return reads.fresh(() -> {
            Listings.Page page = listings.page(SqlCondition.of(filter), query.text("cursor"), limit);
            return new MachineStatus.Page(reads.statuses(page.names()), page.next());
        });
    }

    @GET
    @Path("{name}")
    public Response one(@PathParam("name") String name) {
        MachineStatus status = reads.freshStatus(name);
        return Response.ok(status)
                .header("ETag", Precondition.tagOf(status.revision()))
                .build();
    }

    @GET
    @Path("{name}/history")
    public HistoryEntry.Page history(@PathParam("name") String name, UriInfo uri) {
        Query query = new Query(uri.getQueryParameters(), "limit", "cursor");
        int limit = query.limit();
        long cursor = query.number("cursor", 0, Long.MAX_VALUE, -1);
        return reads.fresh(() -> {
            List<HistoryEntry> entries = histories.after(reads.status(name), cursor, limit + 1);
            return entries.size() > limit
                    ? new HistoryEntry.Page(
                            name,
                            entries.subList(0, limit),
                            String.valueOf(entries.get(limit - 1).version()))
                    : new HistoryEntry.Page(name, entries, null);
        });
    }
}
