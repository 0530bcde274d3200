package io.muster.simulator.azure.entra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.azure.control.AzureSettings;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import io.muster.simulator.store.Index;
import io.muster.simulator.store.Table;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One tenant with one application, which is also the managed identity. */
public final class Entra {
    public static final String TENANT = Site.fixedUuid("azure tenant");
    public static final String CLIENT = Site.fixedUuid("azure client");

    private static final String JWT_BEARER = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
    /** For this long an expired token is told apart from one that never was. */
    private static final Duration REMEMBERED = Duration.ofDays(1);

    record Token(String value, Instant expires) {}

    private final Site site;
    private final Table<Token> tokens;
    private final Index<Instant, Token> byExpiry;
    private final Assertions assertions;

    public Entra(Site site) {
        this.site = site;
        tokens = site.store().table("tokens", Token.class);
        byExpiry = tokens.index(token -> Stream.of(token.expires()));
        assertions = new Assertions(site);
    }

    public void register(Router<Operation> router) {
        router.add("GET /{tenant}/v2.0/.well-known/openid-configuration", operation("entra.discover", this::discover));
        router.add("POST /{tenant}/oauth2/v2.0/token", operation("entra.token", this::logIn));
        router.add("GET /metadata/identity/oauth2/token", operation("entra.managedToken", this::managedLogIn));
    }

    public void advanceTo(Instant now) {
        byExpiry.drainUpTo(now.minus(REMEMBERED), token -> tokens.remove(token.value()));
    }

    /** Empty for a token that was never issued. */
    public Optional<Instant> expiry(String token) {
        return tokens.find(token).map(Token::expires);
    }

    public void expireAll(Instant now) {
        tokens.oldestFirst().toList().forEach(token -> tokens.put(token.value(), new Token(token.value(), now)));
    }

    public String trust(String pem) {
        return assertions.trust(pem);
    }

    private Reply discover(Call call) {
        String root = tenantUrl(call);
        return Reply.ok(Json.object()
                .put("issuer", root + "/v2.0")
                .put("authorization_endpoint", root + "/oauth2/v2.0/authorize")
                .put("token_endpoint", root + "/oauth2/v2.0/token"));
    }

    private Reply logIn(Call call) {
        String audience = tenantUrl(call) + "/oauth2/v2.0/token";
        Map<String, String> form = form(call.request().body());
        if (!required(form, "grant_type").equals("client_credentials")) {
            throw new Refusal(
                    400, "unsupported_grant_type", "AADSTS70003: The app requested an unsupported grant type.");
        }
        if (!required(form, "client_id").equalsIgnoreCase(CLIENT)) {
            throw new Refusal(
                    400,
                    "unauthorized_client",
                    "AADSTS700016: Application with identifier '" + form.get("client_id")
                            + "' was not found in the directory '" + TENANT + "'.");
        }
        if (JWT_BEARER.equals(form.get("client_assertion_type"))) {
            assertions.verify(required(form, "client_assertion"), audience, call.now());
        } else if (!form.containsKey("client_secret")) {
            throw new Refusal(
                    401,
                    "invalid_client",
                    "AADSTS7000216: 'client_assertion', 'client_secret' or 'request' is required for the 'client_credentials' grant type.");
        } else if (!site.settings().get(AzureSettings.CLIENT_SECRET).equals(form.get("client_secret"))) {
            throw new Refusal(
                    401,
                    "invalid_client",
                    "AADSTS7000215: Invalid client secret provided. Ensure the secret being sent in the request is the client secret value, not the client secret ID, for a secret added to app '"
                            + CLIENT + "'.");
        }
        String scope = required(form, "scope");
        if (!scope.endsWith("/.default")) {
            throw new Refusal(
                    400,
                    "invalid_scope",
                    "AADSTS70011: The provided value for the input parameter 'scope' is not valid. The scope " + scope
                            + " is not valid.");
        }
        return Reply.ok(issue(scope.substring(0, scope.lastIndexOf('/')), call.now()));
    }

    /** The metadata service's own form, in which numbers are strings. */
    private Reply managedLogIn(Call call) {
        if (!call.request().header("Metadata").orElse("").equals("true")) {
            throw new Refusal(400, "invalid_request", "Required metadata header not specified");
        }
        if (!call.query().get("client_id").orElse(CLIENT).equalsIgnoreCase(CLIENT)) {
            throw new Refusal(400, "invalid_request", "Identity not found");
        }
        ObjectNode token = issue(call.query().get("resource").orElse(""), call.now());
        return Reply.ok(token.put("expires_in", token.path("expires_in").asText()));
    }

    private ObjectNode issue(String resource, Instant now) {
        if (!resource.replaceFirst("/+$", "").equals(site.url().toString())) {
            throw new Refusal(
                    400,
                    "invalid_resource",
                    "AADSTS500011: The resource principal named " + resource + " was not found in the tenant named "
                            + TENANT + ".");
        }
        Duration lifetime = site.settings().get(AzureSettings.TOKEN_LIFETIME);
        String token = site.newUuid();
        tokens.put(token, new Token(token, now.plus(lifetime)));
        return Json.object()
                .put("token_type", "Bearer")
                .put("expires_in", lifetime.toSeconds())
                .put("access_token", token);
    }

    private String tenantUrl(Call call) {
        if (!call.variable("tenant").equals(TENANT)) {
            throw new Refusal(
                    400, "invalid_request", "AADSTS90002: Tenant '" + call.variable("tenant") + "' not found.");
        }
        return site.url() + "/" + TENANT;
    }

    private static Map<String, String> form(String body) {
        try {
            return Stream.of(body.split("&", -1))
                    .map(pair -> pair.split("=", 2))
                    .filter(pair -> pair.length == 2)
                    .collect(Collectors.toMap(
                            pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8), (first, last) -> last));
        } catch (IllegalArgumentException e) {
            throw new Refusal(
                    400, "invalid_request", "AADSTS9002313: Invalid request. Request is malformed or invalid.");
        }
    }

    private static String required(Map<String, String> form, String name) {
        return Optional.ofNullable(form.get(name))
                .orElseThrow(() -> new Refusal(
                        400,
                        "invalid_request",
                        "AADSTS900144: The request body must contain the following parameter: '" + name + "'."));
    }

    private Operation operation(String name, Function<Call, Reply> handler) {
        return new Operation(name, call -> {
            String trace = site.newUuid();
            try {
                return handler.apply(call).withHeader("x-ms-request-id", trace);
            } catch (Refusal refusal) {
                ObjectNode body = Json.object()
                        .put("error", refusal.code().orElse("invalid_request"))
                        .put(
                                "error_description",
                                refusal.reason() + " Trace ID: " + trace + " Correlation ID: " + trace + " Timestamp: "
                                        + call.now())
                        .put("trace_id", trace);
                return Reply.json(refusal.status(), body).withHeader("x-ms-request-id", trace);
            }
        });
    }
}
