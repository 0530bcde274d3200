package io.muster.web;

import io.muster.core.api.Problem;
import io.muster.core.text.Json;
import io.muster.core.text.Texts;
import io.quarkus.arc.All;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks for a bearer token on every path but the health checks and the API's description, before any body is read. */
@Singleton
public class Access {
    private static final int BEFORE_OTHER_FILTERS = 1000;
    private static final Pattern OPEN_PATHS = Pattern.compile("/q/(health(/[a-z]+)?|openapi(\\.json|\\.yaml)?)");
    private static final String SCHEME = "Bearer ";

    private final Tokens tokens;
    private final List<SelfGuarded> selfGuarded;

    Access(Tokens tokens, @All List<SelfGuarded> selfGuarded) {
        this.tokens = tokens;
        this.selfGuarded = selfGuarded;
    }

    /** The {@code Authorization} header with which one service calls another. */
    public String header() {
        return SCHEME + tokens.own();
    }

    void guard(@Observes Filters filters) {
        filters.register(this::check, BEFORE_OTHER_FILTERS);
    }

    private void check(RoutingContext call) {
        String path = call.normalizedPath();
        if (OPEN_PATHS.matcher(path).matches() || selfGuarded.stream().anyMatch(each -> each.guards(path))) {
            call.next();
            return;
        }
        Caller caller = bearer(call).flatMap(tokens::identify).orElse(null);
        if (caller == null) {
            call.response().putHeader("WWW-Authenticate", "Bearer realm=\"muster\"");
            refuse(
                    call,
                    Problem.Kind.UNAUTHORIZED.problem(
                            "Send the installation's token as `Authorization: Bearer TOKEN`."));
        } else if (!caller.mayWrite() && writes(call)) {
            refuse(
                    call,
                    Problem.Kind.FORBIDDEN.problem(
                            Texts.quoted(caller.name()) + " may only read. Nothing was changed."));
        } else {
            CurrentCaller.set(call, caller);
            call.next();
        }
    }

    private static Optional<String> bearer(RoutingContext call) {
        return Optional.ofNullable(call.request().getHeader("Authorization"))
                .filter(header -> header.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .map(header -> header.substring(SCHEME.length()));
    }

    private static boolean writes(RoutingContext call) {
        HttpMethod method = call.request().method();
        boolean plans = method.equals(HttpMethod.POST) && call.normalizedPath().equals("/v1/plans");
        return !plans && !method.equals(HttpMethod.GET) && !method.equals(HttpMethod.HEAD);
    }

    private static void refuse(RoutingContext call, Problem problem) {
        var unused = call.response()
                .setStatusCode(problem.status())
                .putHeader("Content-Type", Problem.MEDIA_TYPE)
                .end(Json.write(problem));
    }
}
