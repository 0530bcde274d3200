package io.muster.request.rest;

import io.muster.core.api.AccountStatus;
import io.muster.core.api.Unmanaged;
import io.muster.engine.log.Topic;
import io.muster.engine.offsets.Progress;
import io.muster.engine.requests.Accounts;
import io.muster.engine.requests.Intake;
import io.muster.engine.requests.RequestService;
import io.muster.web.CurrentCaller;
import io.muster.web.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.time.Duration;
import org.jboss.resteasy.reactive.RestResponse;

@Path("/v1/accounts")
@Produces(MediaType.APPLICATION_JSON)
public class AccountsResource {
    private static final Duration FRESHNESS_WAIT = Duration.ofSeconds(1);
    private static final Duration CONFIRMATION_WAIT = Duration.ofSeconds(10);

    private final Accounts accounts;
    private final Intake intake;
    private final Progress progress;
    private final CloudReads clouds;
    private final CurrentCaller caller;

    AccountsResource(RequestService service, Progress progress, CloudReads clouds, CurrentCaller caller) {
        accounts = service.accounts();
        intake = service.intake();
        this.progress = progress;
        this.clouds = clouds;
        this.caller = caller;
    }

    @GET
    public AccountStatus.Page list() {
        Progress.Freshness unused = progress.awaitCurrent(Topic.ACCOUNTS, FRESHNESS_WAIT);
        return new AccountStatus.Page(caller.get().rights().among(accounts.all()));
    }

    @GET
    @Path("{name}/unmanaged")
    public Unmanaged.Page unmanaged(@PathParam("name") String name, UriInfo uri) {
        Query.requireNone(uri.getQueryParameters());
        return clouds.unmanaged(name, caller.get().rights());
    }

    @POST
    @Path("{name}/pause")
    public RestResponse<AccountStatus> pause(@PathParam("name") String name) {
        return set(name, true);
    }

    @POST
    @Path("{name}/resume")
    public RestResponse<AccountStatus> resume(@PathParam("name") String name) {
        return set(name, false);
    }

    /** 200 once the account's provisioner has confirmed it, or 202 if that is still to come. */
    private RestResponse<AccountStatus> set(String name, boolean paused) {
        intake.awaitReady();
        intake.requireCurrent(Topic.ACCOUNTS);
        intake.pause(name, paused, caller.get().name(), caller.get().rights());
        AccountStatus account = accounts.await(name, CONFIRMATION_WAIT, each -> each.paused() == paused);
        return account.paused() == paused ? RestResponse.ok(account) : RestResponse.accepted(account);
    }
}
