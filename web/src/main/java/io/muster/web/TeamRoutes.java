package io.muster.web;

import io.muster.core.api.Problem;
import io.vertx.ext.web.RoutingContext;

/** The routes of a service that hold a team's members to their rights. A service without this bean serves no member. */
public interface TeamRoutes {
    /** Ends a member's request with a 403 unless its route is one of them. It does not block. */
    void admit(RoutingContext call, Caller caller);

    /** Told of each request of a known caller that is refused, before the caller is. It may block. */
    void refused(RoutingContext call, String caller, Problem problem);
}
