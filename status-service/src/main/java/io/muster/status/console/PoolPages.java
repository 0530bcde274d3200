package io.muster.status.console;

import io.muster.status.AvailabilityRecord;
import io.muster.status.PoolStatusReader;
import io.muster.web.Query;
import io.quarkus.qute.TemplateInstance;
import jakarta.inject.Singleton;
import java.time.Instant;

/** Reads what the pages of pools show. All methods need a transaction. */
@Singleton
class PoolPages {
    private static final int POOLS_A_PAGE = 100;

    private final PoolStatusReader pools;
    private final AvailabilityRecord availability;

    PoolPages(PoolStatusReader pools, AvailabilityRecord availability) {
        this.pools = pools;
        this.availability = availability;
    }

    TemplateInstance list(PageContext page) {
        Query query = Query.passingOverOthers(page.request().query(), "cursor");
        return PagesResource.Templates.pools(
                page,
                pools.page(query, POOLS_A_PAGE, false),
                query.text("cursor").isEmpty());
    }

    TemplateInstance one(PageContext page, String name) {
        TimeRange range = TimeRange.of(page.request().query(), TimeRange.HOUR);
        PoolStatusReader.WithMembers found = pools.withMembers(name);
        Instant start = Plot.startOf(range, page.now());
        return PagesResource.Templates.pool(
                page,
                PoolView.of(found.journal(), found.members(), page.now()),
                AvailabilityPlot.of(range, start, availability.steps(name, start, range.step())));
    }
}
