package io.muster.simulator.openstack.keystone;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.muster.simulator.cloud.Call;
import io.muster.simulator.cloud.Operation;
import io.muster.simulator.cloud.Site;
import io.muster.simulator.http.Json;
import io.muster.simulator.http.Refusal;
import io.muster.simulator.http.Reply;
import io.muster.simulator.http.Router;
import io.muster.simulator.openstack.common.Errors;
import io.muster.simulator.openstack.common.Links;
import io.muster.simulator.openstack.common.Project;
import io.muster.simulator.openstack.common.Service;
import io.muster.simulator.openstack.common.Times;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Version discovery, login and revocation. */
public final class KeystoneApi {
    public static final String ROOT = "/identity";
    public static final String APPLICATION_CREDENTIAL_ID = Project.hexId("application credential");

    private static final String APPLICATION_CREDENTIAL_NAME = "muster";

    /** A service in the catalog, with its path below the cloud's address. */
    public record CatalogEntry(String type, String name, String path) {}

    private final Site site;
    private final Tokens tokens;
    private final List<CatalogEntry> catalog;
    private final Service keystone;

    public KeystoneApi(Router<Operation> router, Site site, Tokens tokens, List<CatalogEntry> catalog) {
        this.site = site;
        this.tokens = tokens;
        this.catalog = catalog;
        keystone = new Service(router, site, "keystone", ROOT, Errors::keystone);
    }

    public void register() {
        keystone.on(
                "versions",
                "GET /",
                call -> Reply.json(300, Json.object("versions", Map.of("values", List.of(version())))));
        keystone.on("versions", "GET /v3", call -> Reply.ok(Json.object("version", version())));
        keystone.on("login", "POST /v3/auth/tokens", this::login);
        keystone.on("revokeToken", "DELETE /v3/auth/tokens", call -> {
            tokens.authenticate(call);
            tokens.revoke(call.request().header("X-Subject-Token").orElse(""));
            return Reply.empty(204);
        });
    }

    private ObjectNode version() {
        return Json.object()
                .put("id", "v3.14")
                .put("status", "stable")
                .put("updated", "2020-04-07T00:00:00Z")
                .set("links", Links.self(keystone.url() + "/v3/"));
    }

    private Reply login(Call call) {
        JsonNode auth = call.json().path("auth");
        if (!auth.path("identity").path("methods").isArray()) {
            throw new Refusal(400, "Invalid input for field identity: 'methods' is a required property");
        }
        Tokens.Token token = switch (auth.at("/identity/methods/0").asText()) {
            case "password" -> byPassword(auth, call.now());
            case "application_credential" -> byApplicationCredential(auth, call.now());
            default -> throw new Refusal(401, "Attempted to authenticate with an unsupported method.");
        };
        return Reply.json(201, Json.object("token", view(token, call.now()))).withHeader("X-Subject-Token", token.id());
    }

    private Tokens.Token byPassword(JsonNode auth, Instant now) {
        JsonNode given = auth.at("/identity/password/user");
        User user = Stream.of(User.values())
                .filter(candidate -> names(given, candidate.id(), candidate.login()))
                .findFirst()
                .orElseThrow(Tokens::unauthorized);
        if (auth.has("scope") && !names(auth.at("/scope/project"), Project.ID, Project.NAME)) {
            throw Tokens.unauthorized();
        }
        return tokens.issue(user, Tokens.Method.PASSWORD, given.path("password").asText(), now);
    }

    private Tokens.Token byApplicationCredential(JsonNode auth, Instant now) {
        JsonNode given = auth.at("/identity/application_credential");
        if (auth.has("scope")) {
            throw new Refusal(
                    401,
                    "Error authenticating with application credential: Application credentials cannot request a scope.");
        }
        boolean known = given.has("id")
                ? given.path("id").asText().equals(APPLICATION_CREDENTIAL_ID)
                : given.path("name").asText().equals(APPLICATION_CREDENTIAL_NAME)
                        && names(given.path("user"), User.DEMO.id(), User.DEMO.login());
        if (!known) {
            throw new Refusal(
                    404,
                    "Could not find Application Credential: "
                            + given.path("id").asText(given.path("name").asText()) + ".");
        }
        return tokens.issue(
                User.DEMO,
                Tokens.Method.APPLICATION_CREDENTIAL,
                given.path("secret").asText(),
                now);
    }

    /** A user or project is named by its id, or by its name and domain. */
    private static boolean names(JsonNode given, String id, String name) {
        if (given.has("id")) {
            return given.path("id").asText().equals(id);
        }
        if (!given.has("domain")) {
            throw new Refusal(
                    400,
                    "Expecting to find domain in user or project. The server could not comply with the"
                            + " request since it is either malformed or otherwise incorrect. The client is assumed to be in error.");
        }
        return given.path("name").asText().equals(name)
                && (given.at("/domain/id").asText().equals("default")
                        || given.at("/domain/name").asText().equalsIgnoreCase("Default"));
    }

    private ObjectNode view(Tokens.Token token, Instant now) {
        ObjectNode view = Json.object()
                .put("expires_at", Times.micros(token.expires()))
                .put("issued_at", Times.micros(now))
                .put("is_domain", false);
        view.putArray("methods").add(token.method().name().toLowerCase(Locale.ROOT));
        view.putArray("audit_ids").add(site.newUuid().substring(0, 22));
        view.set(
                "user", inDefaultDomain(token.user().id(), token.user().login()).putNull("password_expires_at"));
        view.set("project", inDefaultDomain(Project.ID, Project.NAME));
        view.putArray("roles")
                .addAll(token.user().roles().stream()
                        .map(role -> named(Project.hexId(role), role))
                        .toList());
        view.putArray("catalog").addAll(catalog.stream().map(this::view).toList());
        return view;
    }

    private ObjectNode view(CatalogEntry entry) {
        ObjectNode view = named(Project.hexId(entry.type()), entry.name()).put("type", entry.type());
        ArrayNode endpoints = view.putArray("endpoints");
        for (String visibility : List.of("public", "internal")) {
            endpoints
                    .addObject()
                    .put("id", Project.hexId(entry.type() + visibility))
                    .put("interface", visibility)
                    .put("region_id", Project.REGION)
                    .put("region", Project.REGION)
                    .put("url", site.url() + entry.path());
        }
        return view;
    }

    private static ObjectNode inDefaultDomain(String id, String name) {
        return named(id, name).set("domain", named("default", "Default"));
    }

    private static ObjectNode named(String id, String name) {
        return Json.object().put("id", id).put("name", name);
    }
}
