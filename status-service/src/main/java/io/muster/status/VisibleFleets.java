package io.muster.status;

import io.muster.core.access.NamePatterns;
import io.muster.messaging.store.SqlCondition;
import io.muster.web.FleetsHeader;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import jakarta.inject.Singleton;

/** The fleets that the caller behind this thread's request may see. Every query of a read goes by it. */
@Singleton
public class VisibleFleets {
    private final CurrentVertxRequest request;

    VisibleFleets(CurrentVertxRequest request) {
        this.request = request;
    }

    public NamePatterns get() {
        return FleetsHeader.read(request.getCurrent().request().getHeader(FleetsHeader.NAME));
    }

    /** For a table with a column {@code fleet}. */
    public SqlCondition rows() {
        return SqlCondition.ALL.within(get());
    }
}
