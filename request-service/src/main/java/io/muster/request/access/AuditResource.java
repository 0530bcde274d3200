package io.muster.request.access;

import io.muster.core.api.AuditEntry;
import io.muster.core.api.Problem;
import io.muster.core.text.PastTimes;
import io.muster.messaging.store.Database;
import io.muster.web.CurrentCaller;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Path("/v1/audit")
@Produces(MediaType.APPLICATION_JSON)
public class AuditResource {
    private static final int SHOWN_IN_CONSOLE = 100;

    private final AuditTable table;
    private final Database database;
    private final CurrentCaller caller;
    private final InstantSource clock;

    AuditResource(AuditTable table, Database database, CurrentCaller caller, InstantSource clock) {
        this.table = table;
        this.database = database;
        this.caller = caller;
        this.clock = clock;
    }

    @GET
    public AuditEntry.Page list(UriInfo uri) {
        Query query = new Query(uri.getQueryParameters(), "actor", "fleet", "since", "limit", "cursor");
        Instant since = Optional.ofNullable(query.single("since"))
                .map(text -> PastTimes.parse(text, clock.instant())
                        .orElseThrow(() -> Problem.Kind.BAD_REQUEST.exception("`since` must be " + PastTimes.EXPECTED)))
                .orElse(null);
        return page(new AuditTable.Filter(
                query.all("actor"), query.all("fleet"), since, query.text("cursor"), query.limit(), false));
    }

    /** Newest first. */
    public AuditEntry.Page forConsole(Map<String, List<String>> parameters) {
        Query query = Query.passingOverOthers(parameters, "actor", "fleet", "cursor");
        return page(new AuditTable.Filter(
                given(query, "actor"), given(query, "fleet"), null, query.text("cursor"), SHOWN_IN_CONSOLE, true));
    }

    private AuditEntry.Page page(AuditTable.Filter filter) {
        return database.call(() -> table.page(filter, caller.get()));
    }

    private static Set<String> given(Query query, String name) {
        return query.text(name).isBlank() ? Set.of() : Set.of(query.text(name).strip());
    }
}
