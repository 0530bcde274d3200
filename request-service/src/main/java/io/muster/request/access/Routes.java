package io.muster.request.access;

import io.muster.core.access.Rights;
import io.muster.core.api.AuditSubject;
import io.muster.core.api.Problem;
import io.muster.core.spec.Names;
import io.muster.core.text.Texts;
import io.muster.engine.requests.Audit;
import io.muster.engine.requests.RequestService;
import io.muster.engine.requests.UpgradeGate;
import io.muster.web.Caller;
import io.muster.web.TeamRoutes;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * The routes that a team's member may use, and the writes that are audited. Any other route is closed to members, so a new one is safe until it has
 * been listed here. What a listed route shows or changes is narrowed by {@link Rights}.
 */
@Singleton
public class Routes implements TeamRoutes {
    private static final Logger LOG = Logger.getLogger(Routes.class);
    private static final String SUBJECT = AuditSubject.class.getName();

    private static final Pattern FOR_MEMBERS = Pattern.compile(String.join(
            "|",
            "GET /q/(openapi(\\.json|\\.ya?ml)?|asyncapi\\.yaml|fleet\\.schema\\.json)",
            "GET /v1/(machines|specs|pools|pool-specs|volumes|holds|accounts|audit|events)",
            "GET /v1/(machines/[^/]+(/history|/logs)?|pools/[^/]+|accounts/[^/]+/unmanaged)",
            "POST /v1/(machines|plans|replays)",
            "POST /v1/machines/[^/]+/(retry|stop|start|reboot|extend|ready|forget)",
            "POST /v1/pools/[^/]+/(scale|rollout|claims)",
            "DELETE /v1/(machines(/[^/]+)?|pools/[^/]+|volumes/[^/]+/[^/]+)",
            "GET (/console/(attention|pools|volumes|failures|accounts|audit|explain|(machines|pools|logs)/[^/]+))?",
            "POST /console/(explain|retry|stop|start|reboot|extend|scale|rollout)"));

    /** What a write is called, for one that is refused before it has been read. The first that matches counts. */
    private static final List<Write> WRITES = List.of(
            new Write("POST /v1/machines", path -> new AuditSubject("apply", List.of())),
            new Write("POST /v1/machines/([^/]+)/([a-z]+)", path -> AuditSubject.ofMachine(path.group(2), name(path))),
            new Write("DELETE /v1/machines", path -> new AuditSubject("destroy", List.of())),
            new Write("DELETE /v1/machines/([^/]+)", path -> AuditSubject.ofMachine("destroy", name(path))),
            new Write("DELETE /v1/volumes/([^/]+)/[^/]+", path -> AuditSubject.ofMachine("destroy-volume", name(path))),
            new Write(
                    "POST /v1/pools/([^/]+)/(scale|rollout|claim)s?",
                    path -> AuditSubject.ofPool(path.group(2), name(path))),
            new Write("DELETE /v1/pools/([^/]+)", path -> AuditSubject.ofPool("destroy-pool", name(path))),
            new Write(
                    "POST /v1/accounts/([^/]+)/(pause|resume)",
                    path -> AuditSubject.ofAccount(path.group(2), name(path))),
            new Write("POST /v1/replays", path -> new AuditSubject("replay", List.of())),
            new Write("POST /console/(?!sign-|explain)([a-z]+)", path -> new AuditSubject(path.group(1), List.of())));

    private final Audit audit;
    private final UpgradeGate gate;

    private record Write(Pattern route, Function<Matcher, AuditSubject> subject) {
        Write(String route, Function<Matcher, AuditSubject> subject) {
            this(Pattern.compile(route), subject);
        }
    }

    Routes(RequestService service, UpgradeGate gate) {
        audit = service.intake().audit();
        this.gate = gate;
    }

    /** For a write that has been read, so that a refusal is audited with all that it names. */
    public static void note(RoutingContext call, AuditSubject subject) {
        call.put(SUBJECT, subject);
    }

    @Override
    public void admit(RoutingContext call, Caller caller) {
        if (!caller.rights().isUnlimited()) {
            // A status-service of that release would show every fleet.
            gate.admit(() -> Stream.of("a team"));
            if (!FOR_MEMBERS.matcher(route(call)).matches()) {
                caller.rights().requireUnlimited(Texts.quoted(route(call)));
            }
        }
    }

    /** A 503 has decided nothing, and the same request comes again. */
    @Override
    public void refused(RoutingContext call, String caller, Problem problem) {
        boolean isDryRun = call.get(SUBJECT) == null
                && call.request().method().equals(HttpMethod.DELETE)
                && call.queryParam("dryRun").contains("true");
        if (Problem.Kind.UNAVAILABLE.is(problem) || isDryRun) {
            return;
        }
        try {
            Optional.<AuditSubject>ofNullable(call.get(SUBJECT))
                    .or(() -> subjectOf(route(call)))
                    .ifPresent(subject -> audit.refused(caller, subject, problem));
        } catch (RuntimeException e) {
            LOG.warnf("A refused write of %s could not be audited: %s", caller, Texts.line(e.toString(), 300));
        }
    }

    private static Optional<AuditSubject> subjectOf(String route) {
        return WRITES.stream()
                .flatMap(write -> Stream.of(write.route().matcher(route))
                        .filter(Matcher::matches)
                        .map(write.subject()))
                .findFirst();
    }

    private static String route(RoutingContext call) {
        HttpMethod method = call.request().method();
        return (method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method).name() + " "
                + call.normalizedPath().replaceFirst("/$", "");
    }

    private static String name(Matcher path) {
        return Texts.line(path.group(1), Names.MAX_LENGTH);
    }
}
