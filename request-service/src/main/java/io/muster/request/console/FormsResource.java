package io.muster.request.console;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.Receipt;
import io.muster.request.AccountsResource;
import io.muster.request.ConsoleActions;
import io.muster.web.console.Visit;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** What the console changes. */
@Path("/")
public class FormsResource {
    private final Door door;
    private final Visitors visitors;
    private final Pages pages;
    private final ConsoleActions desk;
    private final AccountsResource accounts;

    FormsResource(Door door, Visitors visitors, Pages pages, ConsoleActions desk, AccountsResource accounts) {
        this.door = door;
        this.visitors = visitors;
        this.pages = pages;
        this.desk = desk;
        this.accounts = accounts;
    }

    @POST
    @Path("console/sign-in")
    public Response signIn(RoutingContext call, byte @Nullable [] body) {
        return door.open(() -> {
            Form form = Form.read(body);
            String next = Gate.ownPage(form.text("next"));
            Visit refused = Visit.of(null, List.of())
                    .with(new Visit.Notice(false, "That token is not valid", "It is unknown, withdrawn or expired."));
            return visitors.signIn(call, form.text("token").strip())
                    .map(cookie ->
                            Door.redirect(next).header("Set-Cookie", cookie).build())
                    .orElseGet(() -> pages.page(401, "sign-in", Map.of("next", List.of(next)), refused));
        });
    }

    @POST
    @Path("console/sign-out")
    public Response signOut(RoutingContext call, byte @Nullable [] body) {
        return door.form(
                call,
                body,
                (viewer, form) -> Door.redirect(Door.SIGN_IN)
                        .header("Set-Cookie", visitors.signOut(call))
                        .build());
    }

    /** Takes a machine's {@code name} and {@code uid}, or a {@code concern}. */
    @POST
    @Path("console/retry")
    public Response retry(RoutingContext call, byte @Nullable [] body) {
        return door.write(
                call,
                body,
                (caller, form) -> retried(
                        form.text("concern").isEmpty()
                                ? desk.retry(List.of(form.text("name")), form.text("uid"), caller)
                                : desk.retry(pages.members(form.text("concern")), null, caller)));
    }

    @POST
    @Path("console/pause")
    public Response pause(RoutingContext call, byte @Nullable [] body) {
        return door.write(
                call,
                body,
                (caller, form) -> told(
                        accounts.pause(form.text("account")),
                        "Paused",
                        "It gets no creates or deletes until it is resumed."));
    }

    @POST
    @Path("console/resume")
    public Response resume(RoutingContext call, byte @Nullable [] body) {
        return door.write(
                call,
                body,
                (caller, form) -> told(accounts.resume(form.text("account")), "Resumed", "Its machines go on."));
    }

    private static Visit.Notice retried(List<Receipt> receipts) {
        List<Receipt> moved = receipts.stream().filter(Receipt::changed).toList();
        if (moved.isEmpty()) {
            return new Visit.Notice(true, "Nothing to retry", "Things have moved on since the page was drawn.");
        }
        String what =
                moved.size() == 1 ? moved.get(0).name() : String.format(Locale.ROOT, "%,d machines", moved.size());
        return new Visit.Notice(true, "Retrying " + what, "The next step is due now, with a fresh budget.");
    }

    private static Visit.Notice told(RestResponse<AccountStatus> answer, String done, String effect) {
        String name = answer.getEntity().name();
        return answer.getStatus() == 200
                ? new Visit.Notice(true, done + " " + name, effect)
                : new Visit.Notice(
                        false,
                        "Not confirmed yet",
                        "The request is stored, but the provisioner of " + name + " has not answered it.");
    }
}
