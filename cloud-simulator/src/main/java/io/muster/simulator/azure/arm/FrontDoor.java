package io.muster.simulator.azure.arm;

import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.azure.entra.Entra;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import java.time.Instant;
import java.util.function.Function;

/** What every call to Resource Manager passes: its token, version, scope, role and rate. */
public final class FrontDoor {
    private final Router<Operation> router;
    private final Site site;
    private final Entra entra;
    private final RateLimits limits;

    public FrontDoor(Router<Operation> router, Site site, Entra entra) {
        this.router = router;
        this.site = site;
        this.entra = entra;
        limits = new RateLimits(site.settings());
    }

    /** Adds a route, whose path follows the subscription's. */
    public void add(String method, String path, String name, Function<Call, Reply> handler) {
        router.add(
                method + " /subscriptions/{subscription}" + Ids.key(path),
                new Operation(name, call -> answer(name, handler, call).withHeader("x-ms-request-id", site.newUuid())));
    }

    private Reply answer(String name, Function<Call, Reply> handler, Call call) {
        try {
            authenticate(call);
            checkScope(call);
            ApiVersions.check(name, call.query().get("api-version").orElseThrow());
            limits.admit(name, call);
            return handler.apply(call);
        } catch (ArmError e) {
            return e.reply();
        } catch (Refusal e) {
            return new ArmError(e.status(), "InvalidRequestContent", e.reason()).reply();
        }
    }

    private void authenticate(Call call) {
        String header = call.request()
                .header("Authorization")
                .orElseThrow(() -> new ArmError(
                        401, "AuthenticationFailed", "Authentication failed. The 'Authorization' header is missing."));
        Instant expiry = entra.expiry(header.replaceFirst("^Bearer ", ""))
                .filter(any -> header.startsWith("Bearer "))
                .orElseThrow(() -> new ArmError(401, "InvalidAuthenticationToken", "The access token is invalid."));
        if (!call.now().isBefore(expiry)) {
            throw new ArmError(
                    401,
                    "ExpiredAuthenticationToken",
                    "The access token expiry UTC time '" + expiry + "' is earlier than current UTC time '" + call.now()
                            + "'.");
        }
    }

    private void checkScope(Call call) {
        if (!call.query().get("api-version").orElse("").matches("\\d{4}-\\d\\d-\\d\\d(-preview)?")) {
            throw new ArmError(
                    400,
                    "MissingApiVersionParameter",
                    "The api-version query parameter (?api-version=) is required for all requests.");
        }
        if (!call.variable("subscription").equals(Ids.SUBSCRIPTION)) {
            throw new ArmError(
                    404,
                    "SubscriptionNotFound",
                    "The subscription '" + call.variable("subscription") + "' could not be found.");
        }
        String method = call.request().method();
        if (site.settings().get(AzureSettings.DENIED_METHODS).contains(method)) {
            throw new ArmError(
                    403,
                    "AuthorizationFailed",
                    "The client '" + Entra.CLIENT + "' does not have authorization to perform action '" + method
                            + "' over scope '" + call.request().path()
                            + "' or the scope is invalid. If access was recently granted, please refresh your credentials.");
        }
        String group = call.variables().getOrDefault("group", Ids.GROUP);
        if (!group.equals(Ids.GROUP) && !group.equals(Ids.OTHER_GROUP)) {
            throw new ArmError(404, "ResourceGroupNotFound", "Resource group '" + group + "' could not be found.");
        }
        String location = call.variables().getOrDefault("location", Ids.LOCATION);
        if (!location.equals(Ids.LOCATION)) {
            throw new ArmError(
                    400,
                    "NoRegisteredProviderFound",
                    "No registered resource provider found for location '" + location
                            + "'. The supported locations are '" + Ids.LOCATION + "'.");
        }
    }
}
