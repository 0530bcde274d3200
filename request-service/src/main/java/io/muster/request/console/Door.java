package io.muster.request.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.muster.core.api.Problem;
import io.muster.web.Caller;
import io.muster.web.CurrentCaller;
import io.muster.web.Problems;
import io.muster.web.console.Visit;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets the signed-in through, sends others to sign in, and answers every failure with a page. */
@Singleton
class Door {
    static final String SIGN_IN = "/console/sign-in";

    private final Visitors visitors;
    private final Pages pages;

    Door(Visitors visitors, Pages pages) {
        this.visitors = visitors;
        this.pages = pages;
    }

    Response open(Supplier<Response> answer) {
        return orProblem(null, answer);
    }

    Response signedIn(RoutingContext call, Function<Visit.Viewer, Response> answer) {
        return open(() -> visitors.viewer(call)
                .map(viewer -> orProblem(viewer, () -> answer.apply(viewer)))
                .orElseGet(() -> toSignIn(call)));
    }

    Response form(RoutingContext call, byte @Nullable [] body, BiFunction<Visit.Viewer, Form, Response> answer) {
        return signedIn(call, viewer -> {
            Form form = Form.read(body);
            Visitors.requireOwnForm(viewer, form);
            return answer.apply(viewer, form);
        });
    }

    /** Runs {@code change} as the viewer, and shows what it says came of it. */
    Response write(RoutingContext call, byte @Nullable [] body, BiFunction<Caller, Form, Visit.Notice> change) {
        return form(call, body, (viewer, form) -> {
            Caller caller = Visitors.caller(viewer).requireWriter();
            CurrentCaller.set(call, caller);
            return pages.notice(200, viewer, change.apply(caller, form));
        });
    }

    static Response.ResponseBuilder redirect(String path) {
        return Response.status(Response.Status.SEE_OTHER).header("Location", path);
    }

    private Response orProblem(Visit.@Nullable Viewer viewer, Supplier<Response> answer) {
        try {
            return answer.get();
        } catch (RuntimeException e) {
            Problem problem = Problems.of(e);
            return pages.notice(problem.status(), viewer, Visit.Notice.of(problem));
        }
    }

    /** A page that is updating itself reloads, and so comes back here as a whole. */
    private static Response toSignIn(RoutingContext call) {
        if (call.request().getHeader("HX-Request") != null) {
            return Response.status(Response.Status.UNAUTHORIZED)
                    .header("HX-Refresh", "true")
                    .build();
        }
        String back = call.request().method().name().equals("GET")
                ? Gate.ownPage(call.request().uri())
                : "/";
        return redirect(back.equals("/") ? SIGN_IN : SIGN_IN + "?next=" + URLEncoder.encode(back, UTF_8))
                .build();
    }
}
