package io.muster.status;

import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.api.Statuses;
import io.muster.core.spec.Names;
import io.muster.messaging.kafka.Progress;
import io.muster.messaging.kafka.Topic;
import io.muster.messaging.store.Database;
import io.muster.messaging.store.Journals;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Callable;

@Path("/v1/machines")
@Produces(MediaType.APPLICATION_JSON)
public class StatusResource {
    private static final Duration FRESHNESS_WAIT = Duration.ofSeconds(1);
    private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(2);

    private final Database database;
    private final Journals journals;
    private final Listings listings;
    private final Histories histories;
    private final Progress progress;
    private final InstantSource clock;

    StatusResource(
            Database database,
            Journals journals,
            Listings listings,
            Histories histories,
            Progress progress,
            InstantSource clock) {
        this.database = database;
        this.journals = journals;
        this.listings = listings;
        this.histories = histories;
        this.progress = progress;
        this.clock = clock;
    }

    @GET
    public MachineStatus.Page list(UriInfo uri) {
        Query query =
                new Query(uri.getQueryParameters(), "name", "fleet", "account", "phase", "label", "limit", "cursor");
        Listings.Filter filter = query.filter();
        int limit = query.limit();
        return read(() -> {
            List<String> names = listings.names(filter, query.text("cursor"), limit + 1);
            List<String> page = names.subList(0, Math.min(limit, names.size()));
            return new MachineStatus.Page(statuses(page), names.size() > limit ? page.get(limit - 1) : null);
        });
    }

    @GET
    @Path("{name}")
    public MachineStatus one(@PathParam("name") String name) {
        return read(() -> status(name));
    }

    @GET
    @Path("{name}/history")
    public HistoryEntry.Page history(@PathParam("name") String name, UriInfo uri) {
        Query query = new Query(uri.getQueryParameters(), "limit", "cursor");
        int limit = query.limit();
        long cursor = query.number("cursor", 0, Long.MAX_VALUE, -1);
        return read(() -> {
            List<HistoryEntry> entries = histories.after(status(name).name(), cursor, limit + 1);
            return entries.size() > limit
                    ? new HistoryEntry.Page(
                            name,
                            entries.subList(0, limit),
                            String.valueOf(entries.get(limit - 1).version()))
                    : new HistoryEntry.Page(name, entries, null);
        });
    }

    private MachineStatus status(String name) {
        return statuses(Names.isValid(name) ? List.of(name) : List.of()).stream()
                .findFirst()
                .orElseThrow(() -> ProblemException.noMachine(name));
    }

    private List<MachineStatus> statuses(List<String> names) {
        Instant now = clock.instant();
        return journals.read(names).values().stream()
                .flatMap(journal -> Statuses.of(journal, now).stream())
                .toList();
    }

    private <T> T read(Callable<T> query) {
        if (!progress.awaitCaughtUp(CATCH_UP_WAIT)) {
            throw Problem.Kind.UNAVAILABLE.exception("status-service is still catching up with the log.");
        }
        // So that a read shows the write before it. While Kafka is down nothing changes, and the stored state is right.
        progress.awaitCurrent(Topic.EVENTS, FRESHNESS_WAIT);
        return database.call(query);
    }
}
