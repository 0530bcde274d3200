package io.muster.status;

import io.muster.core.api.HoldStatus;
import io.muster.core.api.MachineStatus;
import io.muster.engine.status.LatestStatus;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Path("/v1/holds")
@Produces(MediaType.APPLICATION_JSON)
public class HoldsResource {
    private final StatusReader reads;
    private final Listings listings;

    HoldsResource(StatusReader reads, Listings listings) {
        this.reads = reads;
        this.listings = listings;
    }

    @GET
    public HoldStatus.Page list(UriInfo uri) {
        Query query = new Query(uri.getQueryParameters(), "limit", "cursor");
        int limit = query.limit();
        return reads.fresh(() -> {
            List<Listings.Held> found = listings.holds(query.text("cursor"), limit + 1);
            List<Listings.Held> page = found.subList(0, Math.min(limit, found.size()));
            Map<String, LatestStatus> examples =
                    reads.byName(page.stream().map(held -> held.names().get(0)).toList());
            List<HoldStatus> holds = new ArrayList<>();
            for (Listings.Held held : page) {
                // It may have left the hold between the two queries.
                MachineStatus example = Optional.ofNullable(
                                examples.get(held.names().get(0)))
                        .map(LatestStatus::status)
                        .orElse(null);
                MachineStatus.Obstacle obstacle = example == null ? null : example.obstacle();
                if (example != null && obstacle != null && held.id().equals(obstacle.hold())) {
                    holds.add(new HoldStatus(
                            held.id(),
                            example.account(),
                            held.machines(),
                            held.names(),
                            held.since(),
                            obstacle.error(),
                            example.next()));
                }
            }
            return new HoldStatus.Page(
                    holds, found.size() > limit ? page.get(limit - 1).id() : null);
        });
    }
}
