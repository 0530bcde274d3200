package io.muster.status.console;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.policy.Explanation;
import io.muster.status.Concern;
import io.muster.status.Histories;
import io.muster.status.Reads;
import io.muster.web.Query;
import io.muster.web.console.Visit;
import io.muster.web.console.Window;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A page is asked for with a POST, whose body is what request-service knows of the visit. */
@Path("/console")
@Produces("text/html; charset=utf-8")
public class PagesResource {
    private final Reads reads;
    private final Fleets fleets;
    private final Concerns concerns;
    private final Failures failures;
    private final Histories histories;
    private final Rules rules;
    private final Assets assets;
    private final InstantSource clock;

    /** The build checks every expression of a template against these parameters. */
    @CheckedTemplate(basePath = "", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
    static class Templates {
        static native TemplateInstance fleet(Shell shell, FleetView view);

        static native TemplateInstance attention(Shell shell, List<Concern> concerns);

        static native TemplateInstance machine(Shell shell, MachineStatus machine, Timeline timeline);

        static native TemplateInstance failures(Shell shell, Plot plot, List<Failures.ByRule> rules);

        static native TemplateInstance accounts(Shell shell);

        static native TemplateInstance deadLetters(Shell shell, Window window);

        static native TemplateInstance explain(Shell shell, Visit.Pasted pasted, @Nullable Explanation answer);

        static native TemplateInstance signIn(Shell shell, String next);

        static native TemplateInstance notice(Shell shell);
    }

    PagesResource(
            Reads reads,
            Fleets fleets,
            Concerns concerns,
            Failures failures,
            Histories histories,
            Rules rules,
            Assets assets,
            InstantSource clock) {
        this.reads = reads;
        this.fleets = fleets;
        this.concerns = concerns;
        this.failures = failures;
        this.histories = histories;
        this.rules = rules;
        this.assets = assets;
        this.clock = clock;
    }

    @POST
    @Path("pages/fleet")
    public String fleet(UriInfo uri, Visit visit) {
        FleetQuery query = FleetQuery.read(uri.getQueryParameters());
        return page("fleet", visit, shell -> Templates.fleet(shell, fleets.view(query, shell.now())));
    }

    @POST
    @Path("pages/attention")
    public String attention(Visit visit) {
        return page("attention", visit, shell -> Templates.attention(shell, concerns.gravest(shell.now())));
    }

    @POST
    @Path("pages/machine")
    public String machine(UriInfo uri, Visit visit) {
        Query query = Query.ofPage(uri.getQueryParameters(), "name", "before");
        long before = query.number("before", 0, Long.MAX_VALUE, Long.MAX_VALUE);
        return page("fleet", visit, shell -> {
            MachineStatus machine = reads.status(query.text("name"));
            List<HistoryEntry> entries = histories.before(machine.name(), before, Timeline.PAGE_SIZE + 1);
            return Templates.machine(
                    shell, machine, Timeline.of(entries, machine.uid(), before == Long.MAX_VALUE, rules.reasons()));
        });
    }

    @POST
    @Path("pages/failures")
    public String failures(UriInfo uri, Visit visit) {
        Window window = Window.of(uri.getQueryParameters(), Window.HOUR);
        return page("failures", visit, shell -> {
            Plot plot = failures.plot(window, shell.now());
            return Templates.failures(shell, plot, failures.commonest(plot));
        });
    }

    @POST
    @Path("pages/accounts")
    public String accounts(Visit visit) {
        return page("accounts", visit, Templates::accounts);
    }

    @POST
    @Path("pages/dead-letters")
    public String deadLetters(UriInfo uri, Visit visit) {
        Window window = Window.of(uri.getQueryParameters(), Window.TWO_WEEKS);
        return page("dead-letters", visit, shell -> Templates.deadLetters(shell, window));
    }

    @POST
    @Path("pages/explain")
    public String explain(Visit visit) {
        Visit.Pasted pasted = requireNonNullElse(visit.pasted(), new Visit.Pasted("", ""));
        Explanation answer = pasted.text().isBlank() ? null : rules.explain(pasted, visit.accounts());
        return page("explain", visit, shell -> Templates.explain(shell, pasted, answer));
    }

    @POST
    @Path("pages/sign-in")
    public String signIn(@QueryParam("next") String next, Visit visit) {
        return Templates.signIn(bare(visit), next).render();
    }

    @POST
    @Path("pages/notice")
    public String notice(Visit visit) {
        return Templates.notice(bare(visit)).render();
    }

    @GET
    @Path("assets/{name}")
    @Produces(MediaType.WILDCARD)
    public Response asset(@PathParam("name") String name) {
        return assets.get(name);
    }

    @GET
    @Path("members")
    @Produces(MediaType.TEXT_PLAIN)
    public String members(UriInfo uri) {
        String concern = new Query(uri.getQueryParameters(), "concern").text("concern");
        return String.join("\n", reads.fresh(() -> concerns.members(concern, clock.instant())));
    }

    /** Reads in one transaction, and draws after it. */
    private String page(String section, Visit visit, Function<Shell, TemplateInstance> content) {
        return reads.fresh(() -> {
                    Instant now = clock.instant();
                    Concerns.Tally tally = concerns.tally(now);
                    return content.apply(
                            new Shell(section, visit, tally.concerns(), tally.machines(), now, assets.hash()));
                })
                .render();
    }

    /** For pages that must come even while the database is down. */
    private Shell bare(Visit visit) {
        return new Shell("", visit, 0, 0, clock.instant(), assets.hash());
    }
}
