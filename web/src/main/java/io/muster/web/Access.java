package io.muster.web;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.quarkus.arc.All;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** Asks for a bearer token on every path but the health checks, before any body is read. */
@Singleton
public class Access {
    /** Filters with a lower priority see only requests that were admitted. */
    public static final int PRIORITY = 1000;

    private static final Pattern OPEN_PATHS = Pattern.compile("/q/health(/[a-z]+)?");
    private static final String SCHEME = "Bearer ";
    private static final String CALLER_NAME = Access.class.getName();

    private final Tokens tokens;
    private final Teams teams;
    private final RateLimit rateLimit;
    private final List<SelfGuarded> selfGuarded;
    private final Instance<TeamRoutes> teamRoutes;

    Access(
            Tokens tokens,
            Teams teams,
            RateLimit rateLimit,
            @All List<SelfGuarded> selfGuarded,
            Instance<TeamRoutes> teamRoutes) {
        this.teamRoutes = teamRoutes;
        this.tokens = tokens;
        this.teams = teams;
        this.rateLimit = rateLimit;
        this.selfGuarded = selfGuarded;
    }

    /** The {@code Authorization} header with which one service calls another. */
    public String header() {
        return SCHEME + tokens.main();
    }

    void guard(@Observes Filters filters) {
        filters.register(this::check, PRIORITY);
    }

    private void check(RoutingContext call) {
        String path = call.normalizedPath();
        if (OPEN_PATHS.matcher(path).matches() || selfGuarded.stream().anyMatch(each -> each.guards(path))) {
            call.next();
            return;
        }
        String header = call.request().getHeader("Authorization");
        if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            refuse(call, Problem.Kind.UNAUTHORIZED.problem("Send a token as `Authorization: Bearer TOKEN`."));
            return;
        }
        var unused = Future.fromCompletionStage(
                        tokens.identifyLater(header.substring(SCHEME.length())),
                        call.vertx().getOrCreateContext())
                .map(identity -> admitToApi(call, identity.orElseThrow(Access::unknownToken)))
                .onComplete(caller -> call.next(), failure -> refuse(call, Problems.of(failure)));
    }

    /** What every known caller must pass, on the console's routes too. It does not block. */
    public void admit(RoutingContext call, Caller caller) {
        count(call, caller.name());
        admitToRoute(call, caller);
    }

    /** For a request that is about to be refused. It may block. */
    public void noteRefusal(RoutingContext call, Problem problem) {
        if (teamRoutes.isResolvable() && writes(call)) {
            Optional.<String>ofNullable(call.get(CALLER_NAME))
                    .ifPresent(caller -> teamRoutes.get().refused(call, caller, problem));
        }
    }

    /** From here on a refusal is audited, so the rate limit comes first. */
    private void count(RoutingContext call, String caller) {
        rateLimit.admit(caller);
        call.put(CALLER_NAME, caller);
    }

    private void admitToRoute(RoutingContext call, Caller caller) {
        CurrentCaller.set(call, caller);
        if (teamRoutes.isResolvable()) {
            teamRoutes.get().admit(call, caller);
        } else {
            caller.rights().requireUnlimited("This service's own port");
        }
    }

    private Caller admitToApi(RoutingContext call, Identity identity) {
        count(call, identity.name());
        Caller caller = teams.admit(identity);
        admitToRoute(call, caller);
        if (writes(call)) {
            caller.requireWriter();
        }
        BodyReader.checkLength(call.request());
        return caller;
    }

    private static ProblemException unknownToken() {
        return Problem.Kind.UNAUTHORIZED.exception("The Bearer token is unknown, withdrawn or expired.");
    }

    private static boolean writes(RoutingContext call) {
        HttpMethod method = call.request().method();
        boolean plans = method.equals(HttpMethod.POST) && call.normalizedPath().equals("/v1/plans");
        return !plans && !method.equals(HttpMethod.GET) && !method.equals(HttpMethod.HEAD);
    }

    private void refuse(RoutingContext call, Problem problem) {
        UnreadBodies.discard(call, Long.MAX_VALUE);
        // A stranger's request takes no thread.
        Future<?> noted = call.get(CALLER_NAME) == null
                ? Future.succeededFuture()
                : call.vertx().executeBlocking(Executors.callable(() -> noteRefusal(call, problem)), false);
        var unused = noted.onComplete(any -> Problems.send(call, problem));
    }
}
