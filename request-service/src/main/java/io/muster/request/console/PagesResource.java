package io.muster.request.console;

import static java.util.Objects.requireNonNullElse;

import io.muster.core.api.Problem;
import io.muster.core.text.Texts;
import io.muster.request.ConsoleActions;
import io.muster.web.console.Visit;
import io.muster.web.console.Window;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the console shows. */
@Path("/")
public class PagesResource {
    private static final Set<String> PLAIN_PAGES = Set.of("attention", "failures", "accounts", "explain");

    private final Door door;
    private final Pages pages;
    private final ConsoleActions desk;
    private final LetterList letters;

    PagesResource(Door door, Pages pages, ConsoleActions desk, LetterList letters) {
        this.door = door;
        this.pages = pages;
        this.desk = desk;
        this.letters = letters;
    }

    @GET
    public Response fleet(RoutingContext call, UriInfo uri) {
        return door.signedIn(call, viewer -> pages.page(200, "fleet", uri.getQueryParameters(), visit(viewer)));
    }

    @GET
    @Path("console")
    public Response home() {
        return Door.redirect("/").build();
    }

    @GET
    @Path("console/{page:.+}")
    public Response plain(RoutingContext call, UriInfo uri, @PathParam("page") String page) {
        return door.signedIn(call, viewer -> {
            if (!PLAIN_PAGES.contains(page)) {
                throw Problem.Kind.NOT_FOUND.exception("The console has no page " + Texts.quoted(page) + ".");
            }
            return pages.page(200, page, uri.getQueryParameters(), visit(viewer));
        });
    }

    @GET
    @Path("console/machines/{name}")
    public Response machine(RoutingContext call, UriInfo uri, @PathParam("name") String name) {
        Map<String, List<String>> query = new HashMap<>(uri.getQueryParameters());
        query.put("name", List.of(name));
        return door.signedIn(call, viewer -> pages.page(200, "machine", query, visit(viewer)));
    }

    @GET
    @Path("console/dead-letters")
    public Response deadLetters(RoutingContext call, UriInfo uri) {
        return door.signedIn(call, viewer -> {
            Window window = Window.of(uri.getQueryParameters(), Window.TWO_WEEKS);
            return pages.page(200, "dead-letters", uri.getQueryParameters(), letters.addTo(visit(viewer), window));
        });
    }

    /** Open to all, since the sign-in page needs them. */
    @GET
    @Path("console/assets/{file:[a-z0-9-]+\\.[a-z]+}")
    public Response asset(@PathParam("file") String file) {
        return pages.asset(file);
    }

    @GET
    @Path("console/sign-in")
    public Response signInForm(@QueryParam("next") @Nullable String next) {
        return door.open(() -> pages.page(
                200,
                "sign-in",
                Map.of("next", List.of(Gate.ownPage(requireNonNullElse(next, "/")))),
                Visit.of(null, List.of())));
    }

    /** It changes nothing, and is a POST because what is pasted may be long, or secret. */
    @POST
    @Path("console/explain")
    public Response explain(RoutingContext call, byte @Nullable [] body) {
        return door.form(
                call,
                body,
                (viewer, form) -> pages.page(
                        200,
                        "explain",
                        Map.of(),
                        visit(viewer).with(new Visit.Pasted(form.text("text"), form.text("account")))));
    }

    private Visit visit(Visit.Viewer viewer) {
        return Visit.of(viewer, desk.accounts());
    }
}
