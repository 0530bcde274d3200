package io.muster.status.console;

import static java.util.Objects.requireNonNull;

import io.muster.core.api.AuditEntry;
import io.muster.core.api.ConsoleOutput;
import io.muster.core.api.HistoryEntry;
import io.muster.core.api.MachineStatus;
import io.muster.core.api.PoolStatus;
import io.muster.core.api.Problem;
import io.muster.core.api.VolumeStatus;
import io.muster.core.policy.Explanation;
import io.muster.core.text.Texts;
import io.muster.engine.status.LatestStatus;
import io.muster.status.Histories;
import io.muster.status.StatusReader;
import io.muster.status.VolumeIndex;
import io.muster.web.PageRequest;
import io.muster.web.Query;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's pages. Only request-service asks for them, on behalf of the visitors that it has admitted. */
@Path("/console")
@Produces("text/html; charset=utf-8")
public class PagesResource {
    private static final Pattern MACHINE_PATH = Pattern.compile("/console/machines/([^/]+)/?");
    private static final Pattern POOL_PATH = Pattern.compile("/console/pools/([^/]+)/?");
    private static final int VOLUMES_A_PAGE = 100;

    private final StatusReader reads;
    private final FleetReader fleets;
    private final PoolPages pools;
    private final AttentionReader attention;
    private final Failures failures;
    private final Histories histories;
    private final VolumeIndex volumes;
    private final Rules rules;
    private final Assets assets;
    private final InstantSource clock;

    /** The build checks every expression of a template against these parameters. */
    @CheckedTemplate(basePath = "", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
    static class Templates {
        static native TemplateInstance fleet(PageContext page, FleetView view);

        static native TemplateInstance attention(
                PageContext page, List<AttentionEntry> entries, List<PoolStatus> pools);

        static native TemplateInstance pools(PageContext page, PoolStatus.Page listed, boolean first);

        static native TemplateInstance pool(PageContext page, PoolView view, AvailabilityPlot plot);

        static native TemplateInstance machine(
                PageContext page, MachineStatus machine, MachineDetails details, Timeline timeline);

        static native TemplateInstance serialConsole(PageContext page, ConsoleOutput output);

        static native TemplateInstance volumes(PageContext page, VolumeStatus.Page kept, boolean first);

        static native TemplateInstance failures(
                PageContext page, Plot plot, List<Failures.ByRule> rules, List<Failures.Guess> guesses);

        static native TemplateInstance accounts(PageContext page);

        static native TemplateInstance audit(PageContext page, AuditEntry.Page listed, String actor, String fleet);

        static native TemplateInstance deadLetters(PageContext page, TimeRange range);

        static native TemplateInstance explain(PageContext page, @Nullable Explanation answer);

        static native TemplateInstance signIn(PageContext page, String next);

        static native TemplateInstance notice(PageContext page);
    }

    PagesResource(
            StatusReader reads,
            FleetReader fleets,
            PoolPages pools,
            AttentionReader attention,
            Failures failures,
            Histories histories,
            VolumeIndex volumes,
            Rules rules,
            Assets assets,
            InstantSource clock) {
        this.reads = reads;
        this.fleets = fleets;
        this.pools = pools;
        this.attention = attention;
        this.failures = failures;
        this.histories = histories;
        this.volumes = volumes;
        this.rules = rules;
        this.assets = assets;
        this.clock = clock;
    }

    @POST
    @Path("pages")
    public String page(PageRequest request) {
        return switch (request.path()) {
            case "/" -> fleet(request);
            case "/console/attention" ->
                draw(
                        "attention",
                        request,
                        page -> Templates.attention(
                                page,
                                page.entries() == 0 ? List.of() : attention.gravest(page.now()),
                                page.troubledPools() == 0 ? List.of() : attention.pools()));
            case "/console/pools" -> draw("pools", request, pools::list);
            case "/console/volumes" -> volumes(request);
            case PageRequest.SERIAL_CONSOLE -> serialConsole(request);
            case "/console/failures" -> failures(request);
            case "/console/accounts" -> draw("accounts", request, Templates::accounts);
            case "/console/audit" -> audit(request);
            case "/console/dead-letters" -> deadLetters(request);
            case "/console/explain" -> explain(request);
            case PageRequest.SIGN_IN ->
                Templates.signIn(
                                withoutDatabase(request),
                                Query.passingOverOthers(request.query(), "next").text("next"))
                        .render();
            case PageRequest.NOTICE ->
                Templates.notice(withoutDatabase(request)).render();
            default -> {
                Matcher pool = POOL_PATH.matcher(request.path());
                yield pool.matches()
                        ? draw("pools", request, page -> pools.one(page, pool.group(1)))
                        : machine(request);
            }
        };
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
        String entry = new Query(uri.getQueryParameters(), "entry").text("entry");
        return String.join("\n", reads.fresh(() -> attention.members(entry, clock.instant())));
    }

    private String fleet(PageRequest request) {
        FleetQuery query = FleetQuery.read(request.query());
        return draw("fleet", request, page -> Templates.fleet(page, fleets.view(query, page.now())));
    }

    private String machine(PageRequest request) {
        Matcher path = MACHINE_PATH.matcher(request.path());
        if (!path.matches()) {
            throw Problem.Kind.NOT_FOUND.exception(
                    "The console has no page " + Texts.quoted(request.path().replaceFirst("^/console/", "")) + ".");
        }
        long before =
                Query.passingOverOthers(request.query(), "before").number("before", 0, Long.MAX_VALUE, Long.MAX_VALUE);
        return draw("fleet", request, page -> {
            LatestStatus latest = reads.latest(path.group(1));
            MachineStatus machine = latest.status();
            List<HistoryEntry> entries = histories.before(machine, before, Timeline.PAGE_SIZE + 1);
            return Templates.machine(
                    page,
                    machine,
                    MachineDetails.of(latest),
                    Timeline.of(entries, machine.uid(), before == Long.MAX_VALUE, rules.reasons()));
        });
    }

    private String serialConsole(PageRequest request) {
        ConsoleOutput raw = requireNonNull(request.serialConsole());
        ConsoleOutput plain = new ConsoleOutput(raw.name(), raw.instanceId(), TerminalText.plain(raw.text()));
        return draw("fleet", request, page -> Templates.serialConsole(page, plain));
    }

    private String volumes(PageRequest request) {
        Query query = Query.passingOverOthers(request.query(), "cursor");
        boolean first = query.text("cursor").isEmpty();
        return draw("volumes", request, page -> Templates.volumes(page, volumes.page(query, VOLUMES_A_PAGE), first));
    }

    private String failures(PageRequest request) {
        TimeRange range = TimeRange.of(request.query(), TimeRange.HOUR);
        return draw("failures", request, page -> {
            Plot plot = failures.plot(range, page.now());
            return Templates.failures(page, plot, failures.commonest(plot), failures.guesses(plot));
        });
    }

    private String audit(PageRequest request) {
        Query query = Query.passingOverOthers(request.query(), "actor", "fleet");
        return draw(
                "audit",
                request,
                page -> Templates.audit(
                        page, requireNonNull(request.audit()), query.text("actor"), query.text("fleet")));
    }

    private String deadLetters(PageRequest request) {
        TimeRange range = TimeRange.of(request.query(), TimeRange.TWO_WEEKS);
        return draw("dead-letters", request, page -> Templates.deadLetters(page, range));
    }

    private String explain(PageRequest request) {
        String text = request.field("text");
        Explanation answer = text.isBlank() ? null : rules.explain(text, request.field("account"), request.accounts());
        return draw("explain", request, page -> Templates.explain(page, answer));
    }

    /** Reads in one transaction, and renders after it. */
    private String draw(String section, PageRequest request, Function<PageContext, TemplateInstance> content) {
        return reads.fresh(() -> {
                    Instant now = clock.instant();
                    AttentionReader.Tally tally = attention.tally(now);
                    return content.apply(new PageContext(
                            section, request, tally.entries(), tally.machines(), tally.pools(), now, assets.hash()));
                })
                .render();
    }

    /** For pages that must come even while the database is down. */
    private PageContext withoutDatabase(PageRequest request) {
        return new PageContext("", request, 0, 0, 0, clock.instant(), assets.hash());
    }
}
