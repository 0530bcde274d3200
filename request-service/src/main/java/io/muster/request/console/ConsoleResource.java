package io.muster.request.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.AuditEntry;
import io.muster.core.api.ConsoleOutput;
import io.muster.core.api.Problem;
import io.muster.core.api.ProblemException;
import io.muster.core.spec.PowerAction;
import io.muster.engine.requests.RequestService;
import io.muster.request.access.AuditResource;
import io.muster.request.client.StatusProxy;
import io.muster.request.oidc.OidcSignIn;
import io.muster.request.oidc.SessionTokens;
import io.muster.request.rest.CloudReads;
import io.muster.web.Access;
import io.muster.web.Caller;
import io.muster.web.CurrentCaller;
import io.muster.web.PageRequest;
import io.muster.web.PageRequest.Notice;
import io.muster.web.PageRequest.Viewer;
import io.muster.web.Problems;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jspecify.annotations.Nullable;

/** Admits the console's visitors, and passes their requests on to status-service, which knows what pages there are. */
@Path("/")
public class ConsoleResource {
    private static final String VIEWER = Viewer.class.getName();
    private static final Notice INVALID_TOKEN =
            new Notice(false, "That token is not valid", "It is unknown, withdrawn or expired.");
    private static final String FALLBACK_PAGE = """
            <!doctype html>
            <html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
            <meta name="viewport" content="width=device-width"><title>Muster</title>
            <main id="notice"><h1>%s</h1> <p>%s</p></main></html>
            """;

    private final Sessions sessions;
    private final OidcSignIn issuer;
    private final Access access;
    private final AuditResource audit;
    private final StatusProxy status;
    private final RequestService service;
    private final DeadLetterReader deadLetters;
    private final ConsoleWrites writes;
    private final CloudReads clouds;

    private static final class NotSignedInException extends RuntimeException {}

    ConsoleResource(
            Sessions sessions,
            OidcSignIn issuer,
            Access access,
            AuditResource audit,
            StatusProxy status,
            RequestService service,
            DeadLetterReader deadLetters,
            ConsoleWrites writes,
            CloudReads clouds) {
        this.sessions = sessions;
        this.issuer = issuer;
        this.access = access;
        this.audit = audit;
        this.status = status;
        this.service = service;
        this.deadLetters = deadLetters;
        this.writes = writes;
        this.clouds = clouds;
    }

    @GET
    public Response root(RoutingContext call, UriInfo uri) {
        return forward(call, admit(call), "/", uri, Map.of());
    }

    @GET
    @Path("console")
    public Response home() {
        return redirect("/").build();
    }

    @GET
    @Path("console/{page:.+}")
    public Response page(RoutingContext call, UriInfo uri, @PathParam("page") String page) {
        return forward(call, admit(call), "/console/" + page, uri, Map.of());
    }

    /** A page of its own that does not update, since each read is a call to the cloud. */
    @GET
    @Path("console/logs/{name}")
    public Response serialConsole(RoutingContext call, @PathParam("name") String name) {
        Viewer viewer = admit(call);
        ConsoleOutput output = clouds.serialConsole(name, CurrentCaller.of(call));
        return draw(200, PageRequest.serialConsole(viewer, accounts(call), output));
    }

    /** Open to all, since the sign-in page needs them. */
    @GET
    @Path("console/assets/{file:[a-z0-9-]+\\.[a-z]+}")
    public Response asset(@PathParam("file") String file) {
        return Response.fromResponse(status.forwardOrThrow(client -> client.asset(file)))
                .header("Cache-Control", "public, max-age=31536000, immutable")
                .build();
    }

    @GET
    @Path("console/sign-in")
    public Response signInPage(@QueryParam("next") @DefaultValue("/") String next) {
        return drawSignIn(200, ConsoleFilter.ownPage(next), null);
    }

    @POST
    @Path("console/sign-in")
    public Response signIn(RoutingContext call, byte @Nullable [] body) {
        Map<String, String> form = fields(body);
        String next = ConsoleFilter.ownPage(form.getOrDefault("next", ""));
        return sessions.begin(
                        call,
                        SessionTokens.pasted(form.getOrDefault("token", "").strip()))
                .map(cookie -> redirect(next).header("Set-Cookie", cookie).build())
                .orElseGet(() -> drawSignIn(401, next, INVALID_TOKEN));
    }

    /** A link leads here and not a form, since {@code form-action} would stop the redirect to the issuer. */
    @GET
    @Path(OidcSignIn.START)
    public Response toIssuer(RoutingContext call, @QueryParam("next") @DefaultValue("/") String next) {
        return orSignInAgain(ConsoleFilter.ownPage(next), () -> redirect(issuer.start(call)));
    }

    @GET
    @Path(OidcSignIn.CALLBACK)
    public Response fromIssuer(RoutingContext call) {
        return orSignInAgain("/", () -> {
            OidcSignIn.Finished finished = issuer.finish(call);
            String cookie = sessions.begin(call, finished.tokens())
                    .orElseThrow(
                            () -> Problem.Kind.UNAUTHORIZED.exception(
                                    "The OIDC issuer's access token is not for Muster: its `aud` must hold `MUSTER_OIDC_AUDIENCE`."));
            return redirect(ConsoleFilter.ownPage(finished.next())).header("Set-Cookie", cookie);
        });
    }

    /** Does not check the session's token, so that it works while the issuer is down, or the access file keeps the visitor out. */
    @POST
    @Path("console/sign-out")
    public Response signOut(RoutingContext call, byte @Nullable [] body) {
        requireOwnForm(sessions.csrf(call).orElseThrow(NotSignedInException::new), fields(body));
        return redirect(PageRequest.SIGN_IN)
                .header("Set-Cookie", sessions.end(call))
                .build();
    }

    /** {@code explain} changes nothing, and is a POST because what is pasted may be long, or secret. */
    @POST
    @Path("console/{action:explain|retry|pause|resume|stop|start|reboot|extend|scale|rollout}")
    public Response submit(
            RoutingContext call, UriInfo uri, @PathParam("action") String action, byte @Nullable [] body) {
        Viewer viewer = admit(call);
        Map<String, String> form = fields(body);
        requireOwnForm(viewer.csrf(), form);
        return switch (action) {
            case "explain" -> forward(call, viewer, "/console/explain", uri, form);
            case "retry" -> write(call, caller -> writes.retry(form, caller));
            case "pause" -> write(call, caller -> writes.setPaused(form, true));
            case "resume" -> write(call, caller -> writes.setPaused(form, false));
            case "stop" -> write(call, caller -> writes.power(form, PowerAction.STOP));
            case "start" -> write(call, caller -> writes.power(form, PowerAction.START));
            case "reboot" -> write(call, caller -> writes.power(form, PowerAction.REBOOT));
            case "extend" -> write(call, caller -> writes.extend(form));
            case "scale" -> write(call, caller -> writes.scale(form));
            case "rollout" -> write(call, caller -> writes.rollout(form));
            default -> throw new IllegalStateException(action);
        };
    }

    /** Answers every failure of these routes with a page. */
    @ServerExceptionMapper
    public Response failed(RuntimeException failure, RoutingContext call) {
        if (failure instanceof NotSignedInException) {
            return toSignIn(call.request());
        }
        Problem problem = Problems.of(failure);
        access.noteRefusal(call, problem);
        return notice(call, problem.status(), new Notice(false, problem.title(), problem.detail()));
    }

    private Viewer admit(RoutingContext call) {
        Sessions.Visitor visitor = sessions.visitor(call).orElseThrow(NotSignedInException::new);
        call.put(VIEWER, visitor.viewer());
        access.admit(call, visitor.caller());
        return visitor.viewer();
    }

    private static void requireOwnForm(@Nullable String csrf, Map<String, String> form) {
        byte[] sent = form.getOrDefault("csrf", "").getBytes(UTF_8);
        if (csrf == null || !MessageDigest.isEqual(csrf.getBytes(UTF_8), sent)) {
            throw Problem.Kind.FORBIDDEN.exception(
                    "This form is not from your current session. Nothing was changed; reload the page and try again.");
        }
    }

    /** A step of a sign-in at the issuer. If it fails, the sign-in page says why, and offers a token instead. */
    private Response orSignInAgain(String next, Supplier<Response.ResponseBuilder> step) {
        try {
            return step.get().header("Cache-Control", "no-store").build();
        } catch (ProblemException e) {
            Problem problem = e.problem();
            return drawSignIn(problem.status(), next, new Notice(false, "Not signed in", problem.detail()));
        }
    }

    private Response drawSignIn(int code, String next, @Nullable Notice notice) {
        return draw(code, PageRequest.signIn(next, notice, issuer.link(next).orElse(null)));
    }

    private Response write(RoutingContext call, Function<Caller, Notice> change) {
        return notice(call, 200, change.apply(CurrentCaller.of(call).requireWriter()));
    }

    private Response forward(RoutingContext call, Viewer viewer, String path, UriInfo uri, Map<String, String> form) {
        Map<String, List<String>> query = uri.getQueryParameters();
        PageRequest.Letters letters = path.equals("/console/dead-letters") ? deadLetters.read(query) : null;
        AuditEntry.Page writesSoFar = path.equals("/console/audit") ? audit.forConsole(query) : null;
        return draw(
                200,
                new PageRequest(path, query, form, viewer, accounts(call), null, letters, null, writesSoFar, null));
    }

    private List<AccountStatus> accounts(RoutingContext call) {
        return CurrentCaller.of(call).rights().among(service.accounts().all());
    }

    /** The outcome of a write must be told even while status-service is down. */
    private Response notice(RoutingContext call, int code, Notice notice) {
        try {
            return draw(code, PageRequest.notice(call.get(VIEWER), notice));
        } catch (ProblemException e) {
            return html(code, FALLBACK_PAGE.formatted(escapeHtml4(notice.title()), escapeHtml4(notice.detail())));
        }
    }

    private Response draw(int code, PageRequest request) {
        return html(code, status.text(client -> client.page(status.fleets(), request)));
    }

    private static Response html(int code, String page) {
        return Response.status(code)
                .type("text/html; charset=utf-8")
                .header("Cache-Control", "no-store")
                .entity(page)
                .build();
    }

    /** A page that is updating itself is told to reload, so that all of it is redirected and not just its update. */
    private static Response toSignIn(HttpServerRequest request) {
        if (request.getHeader("HX-Request") != null) {
            return Response.status(401).header("HX-Refresh", "true").build();
        }
        String back = request.method().name().equals("GET") ? ConsoleFilter.ownPage(request.uri()) : "/";
        return redirect(PageRequest.SIGN_IN + (back.equals("/") ? "" : "?next=" + URLEncoder.encode(back, UTF_8)))
                .build();
    }

    private static Response.ResponseBuilder redirect(String path) {
        return Response.status(Response.Status.SEE_OTHER).header("Location", path);
    }

    /** The server's own form reader cuts a field at 2 KiB, and a pasted error is longer. */
    private static Map<String, String> fields(byte @Nullable [] body) {
        try {
            return new QueryStringDecoder(body == null ? "" : new String(body, UTF_8), false)
                    .parameters().entrySet().stream()
                            .collect(toMap(
                                    Map.Entry::getKey, field -> field.getValue().get(0)));
        } catch (IllegalArgumentException e) {
            throw Problem.Kind.BAD_REQUEST.exception("The form is not URL-encoded.");
        }
    }
}
