package io.muster.web;

import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.quarkus.arc.All;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.regex.Pattern;

/** Asks for a bearer token on every path but the health checks, before any body is read. */
@Singleton
public class Access {
    /** Filters with a lower priority see only requests that were admitted. */
    public static final int PRIORITY = 1000;

    private static final Pattern OPEN_PATHS = Pattern.compile("/q/health(/[a-z]+)?");
    private static final String SCHEME = "Bearer ";

    private final Tokens tokens;
    private final RateLimit rateLimit;
    private final List<SelfGuarded> selfGuarded;

    Access(Tokens tokens, RateLimit rateLimit, @All List<SelfGuarded> selfGuarded) {
        this.tokens = tokens;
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
                .map(caller -> admit(call, caller.orElseThrow(Access::unknownToken)))
                .onComplete(
                        caller -> {
                            CurrentCaller.set(call, caller);
                            call.next();
                        },
                        failure -> refuse(call, Problems.of(failure)));
    }

    private Caller admit(RoutingContext call, Caller caller) {
        rateLimit.admit(caller);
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

    private static void refuse(RoutingContext call, Problem problem) {
        Problems.send(call, problem);
        UnreadBodies.discard(call, Long.MAX_VALUE);
    }
}
