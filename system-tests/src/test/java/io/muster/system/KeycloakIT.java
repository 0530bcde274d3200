package io.muster.system;

import static io.muster.system.CookieClient.find;
import static io.muster.system.Stack.assertProblem;
import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static io.muster.system.Visitor.header;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.muster.simulator.http.SelfSigned;
import io.muster.stack.LocalStack;
import java.io.IOException;
import java.net.HttpCookie;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** Sign-in and bearer tokens with a real Keycloak. An HTTPS proxy sends each request to the other of two replicas. */
@Tag("keycloak")
@Timeout(600)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KeycloakIT {
    private static final String SESSION = "muster-session";
    private static final String ACCESS = """
            teams:
              all: {members: ["group:operators"], fleets: ["*"]}
              ci: {members: ["group:builders"], fleets: [ci]}
            others: deny
            """;

    private final SelfSigned identity = SelfSigned.generate("127.0.0.1", "EC");
    private final HttpClient https = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(SecureIT.trusting(identity))
            .build();
    private final List<String> codes = new ArrayList<>();

    private Stack stack;
    private Keycloak keycloak;
    private HttpsProxy console;
    private HttpsProxy issuer;
    private List<String> behindIssuer;
    private String realm;

    KeycloakIT() throws GeneralSecurityException, IOException {}

    /** Muster starts before its issuer can be reached. */
    @BeforeAll
    @Timeout(900)
    void start() throws IOException {
        stack = Stack.create("--replicas", "2");
        int port = soon().until(LocalStack::freePort, free -> free != stack.port);
        console = new HttpsProxy(port, identity);
        issuer = new HttpsProxy(port + 1, identity);
        behindIssuer = List.of("http://127.0.0.1:" + (port + 2));
        realm = issuer.url + "/realms/" + KeycloakRealm.NAME;
        keycloak = new Keycloak(port + 2, issuer.url, KeycloakRealm.json(console.url));
        keycloak.awaitReady();

        Files.createDirectories(stack.home.resolve("config"));
        stack.write("access.yaml", ACCESS);
        stack.write("config/issuer.pem", identity.certificate());
        stack.write("config/client-secret", KeycloakRealm.CLIENT_SECRET);
        stack.write("config/application.properties", """
                MUSTER_OIDC_ISSUER=%s
                MUSTER_OIDC_AUDIENCE=muster
                MUSTER_OIDC_CA_FILE=config/issuer.pem
                MUSTER_OIDC_ROLES_CLAIM=realm_access/roles
                MUSTER_OIDC_READER_ROLE=muster-reader
                MUSTER_OIDC_CLIENT_ID=muster-console
                MUSTER_OIDC_CLIENT_SECRET_FILE=config/client-secret
                MUSTER_CONSOLE_URL=%s
                """.formatted(realm, console.url));
        stack.up();
        console.open(stack.urlsOfBothReplicas());
        issuer.open(behindIssuer);
        String token = bearer("script", "ann");
        for (String replica : stack.urlsOfBothReplicas()) {
            soon().until(() -> Stack.callAt(replica + "/v1/holds", "GET", "", "Authorization", "Bearer " + token)
                            .status()
                    == 200);
        }
        for (String name : List.of("shop", "ci")) {
            stack.apply(fleet(name, 1));
            stack.awaitAll(name, 1, "provisioned");
        }
    }

    @AfterEach
    void noLogHasATokenACodeOrTheSecret() {
        for (String replica : List.of("request-service", "request-service-2", "status-service")) {
            String log = stack.read("logs/" + replica + ".log");
            assertThat(log).doesNotContain("eyJ", KeycloakRealm.CLIENT_SECRET);
            assertThat(codes).noneMatch(log::contains);
        }
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable each : new AutoCloseable[] {keycloak, console, issuer, stack}) {
            if (each != null) {
                each.close();
            }
        }
    }

    @Test
    void aWriterReturnsToThePageThatWasAskedForAndHistoryNamesThem() {
        CookieClient ann = new CookieClient(https);
        HttpResponse<String> page = ann.follow(ann.get(console.url + "/?fleet=shop&q=shop%2D1"));
        assertThat(page.body()).contains("Sign in with 127.0.0.1", "name=\"token\"");
        assertThat(header(page, "Content-Security-Policy")).contains("form-action 'self';");

        HttpResponse<String> toIssuer = ann.get(link(page), "X-Forwarded-Host", "other.example");
        assertThat(header(toIssuer, "Location"))
                .startsWith(realm)
                .contains("code_challenge_method=S256", "state=", "nonce=")
                .contains("redirect_uri=" + URLEncoder.encode(console.url + "/console/sign-in/callback", UTF_8));
        assertThat(header(toIssuer, "Set-Cookie"))
                .containsIgnoringCase("Secure")
                .containsIgnoringCase("HttpOnly");
        HttpResponse<String> back = ann.get(callback(ann, toIssuer, "ann"));
        assertThat(header(back, "Location")).as(back.body()).isEqualTo("/?fleet=shop&q=shop%2D1");
        assertThat(ann.cookies.get(SESSION).getSecure()).isTrue();
        assertThat(ann.cookies.keySet()).noneMatch(name -> name.startsWith("q_"));
        assertThat(ann.follow(back).body()).contains("oidc:ann", "shop-1");

        assertThat(ann.post(console.url + "/console/stop", machine("shop-1")).statusCode())
                .isEqualTo(403);
        assertThat(submit(ann, "stop", machine("shop-1")).body()).contains("Stopping shop-1");
        stack.awaitAll("shop", 1, "stopped");
        assertThat(stack.servers("shop")).singleElement().asString().contains("SHUTOFF");
        assertThat(texts(stack.history("shop-1"), "/actor")).contains("oidc:ann");
        assertThat(stack.sql("request", "select console_session::text from console_session"))
                .isNotEmpty()
                .noneMatch(row -> row.contains("eyJhbGci"));
    }

    @Test
    void aReaderOnlyReadsAndAGroupSeesOnlyItsFleetsAsTheAccessFileSaysNow() {
        CookieClient reader = signedIn("reader");
        assertThat(reader.get(console.url + "/").body()).contains("read-only", "shop-1", "ci-1");
        assertThat(submit(reader, "reboot", machine("ci-1")).body()).contains("may only read");

        CookieClient builder = signedIn("builder");
        assertThat(builder.get(console.url + "/").body()).contains("ci-1").doesNotContain("shop-1");
        assertThat(submit(builder, "reboot", machine("shop-1")).statusCode()).isEqualTo(404);
        stack.write("access.yaml", ACCESS.replace("[ci]", "[ci, shop]"));
        soon().until(() -> builder.get(console.url + "/").body().contains("shop-1"));
        stack.write("access.yaml", ACCESS);
    }

    /** Repeated, since the page is drawn just as Quarkus's last callback ends. See {@code OwnContext}. */
    @RepeatedTest(10)
    void aUserWithoutARoleOrATeamIsToldSoAndGetsNoSession() {
        CookieClient guest = new CookieClient(https);
        assertPage(signIn(guest, "guest"), 403, "<code>oidc:guest</code> has no role");
        assertThat(guest.cookies).doesNotContainKey(SESSION);

        CookieClient outsider = new CookieClient(https);
        assertPage(signIn(outsider, "outsider"), 403, "no team");
        assertThat(outsider.cookies).doesNotContainKey(SESSION);
    }

    @Test
    void aSignInFinishesOnceInTheBrowserThatBeganItAndOnAnOwnPage() {
        CookieClient ann = new CookieClient(https);
        String callback = callback(ann, ann.get(console.url + "/console/sign-in/oidc?next=//other.example"), "ann");
        HttpCookie state = ann.cookies.get("q_auth_console");
        assertPage(new CookieClient(https).get(callback), 401, "not begun in this browser");
        assertThat(header(ann.get(callback), "Location")).isEqualTo("/");

        CookieClient late = new CookieClient(https);
        late.cookies.put(state.getName(), state);
        assertPage(late.get(callback), 401, "no longer knows this sign-in");
        late.get(console.url + "/console/sign-in/oidc");
        assertPage(late.get(callback), 401, "did not pass the checks");
        assertPage(late.get(console.url + "/console/sign-in/callback?error=access_denied"), 401, "access_denied");
        assertThat(late.cookies).doesNotContainKey(SESSION);
    }

    @Test
    void signOutEndsTheSessionOnBothReplicas() {
        CookieClient ann = signedIn("ann");
        String cookie = SESSION + "=" + ann.cookies.get(SESSION).getValue();
        List<Visitor> copies = stack.urlsOfBothReplicas().stream()
                .map(replica -> new Visitor(replica, cookie))
                .toList();
        assertThat(ann.post(console.url + "/console/sign-out", "csrf=other").statusCode())
                .isEqualTo(403);
        assertThat(copies).allMatch(copy -> copy.get("/").statusCode() == 200);

        assertThat(header(submit(ann, "sign-out", ""), "Location")).isEqualTo("/console/sign-in");
        assertThat(ann.cookies).doesNotContainKey(SESSION);
        assertThat(copies).allMatch(copy -> copy.get("/").statusCode() == 303);
    }

    @Test
    void aBearerTokenWorksOnlyWithMustersAudience() {
        assertThat(stack.callAs(bearer("script", "ann"), "POST", "/v1/machines", fleet("scripted", 1))
                        .status())
                .isEqualTo(202);
        stack.awaitAll("scripted", 1, "provisioned");
        assertThat(stack.servers("scripted")).hasSize(1);
        assertThat(texts(stack.history("scripted-1"), "/actor")).startsWith("oidc:ann");

        assertProblem(stack.callAs(bearer("another-application", "ann"), "GET", "/v1/holds", ""), 401, "unknown");
        assertProblem(stack.callAs(bearer("script", "guest"), "GET", "/v1/holds", ""), 403, "has no role");
        assertProblem(
                stack.callAs(bearer("script", "reader"), "DELETE", "/v1/machines/ci-1", ""), 403, "may only read");
        assertProblem(
                stack.callAs(bearer("script", "builder"), "POST", "/v1/machines", fleet("shop", 2)), 403, "fleet");
    }

    /** The access tokens last 5 s, and 30 s are allowed for clocks. */
    @Test
    void aSessionOutlivesItsTokenAndAnOutageButNotTheIssuersWord() throws IOException {
        CookieClient ann = signedIn("ann");
        CookieClient leaver = signedIn("leaver");
        CookieClient reader = signedIn("reader");
        String csrf = csrf(ann);
        String readersCsrf = csrf(reader);
        manage("PUT", "leaver", "{\"enabled\": false}");

        issuer.shut();
        try {
            soon().until(() -> reader.get(console.url + "/").statusCode() != 200);
            assertPage(ann.get(console.url + "/"), 503, "issuer does not answer");
            CookieClient newcomer = new CookieClient(https);
            assertPage(newcomer.get(console.url + "/console/sign-in/oidc"), 503, "issuer does not answer");
            assertPage(
                    newcomer.follow(newcomer.post(console.url + "/console/sign-in", "token=" + stack.read("token"))),
                    200,
                    "shop-1");
            assertThat(reader.post(console.url + "/console/sign-out", "csrf=" + readersCsrf)
                            .statusCode())
                    .isEqualTo(303);
        } finally {
            issuer.open(behindIssuer);
        }

        List<CompletableFuture<HttpResponse<String>>> tabs = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> ann.get(console.url + "/"), job -> new Thread(job).start()))
                .limit(8)
                .toList();
        tabs.forEach(tab -> assertPage(tab.join(), 200, "oidc:ann"));
        assertThat(csrf(ann)).isEqualTo(csrf);
        assertThat(ann.cookies.keySet()).noneMatch(name -> name.startsWith("q_"));
        assertThat(header(leaver.get(console.url + "/", "HX-Request", "true"), "HX-Refresh"))
                .isEqualTo("true");
        assertThat(stack.sql("request", "select actor from console_session")).doesNotContain("oidc:leaver");

        // The second renewal needs the refresh token that the first has brought, and shows the new group.
        manage("PUT", "ann/groups/builders", "");
        manage("DELETE", "ann/groups/operators", "");
        try {
            HttpResponse<String> moved = soon().until(
                            () -> ann.get(console.url + "/"),
                            page -> !page.body().contains("shop-1"));
            assertPage(moved, 200, "ci-1");
        } finally {
            manage("PUT", "ann/groups/operators", "");
        }
    }

    private CookieClient signedIn(String user) {
        CookieClient browser = new CookieClient(https);
        assertPage(browser.follow(signIn(browser, user)), 200, "oidc:" + user);
        return browser;
    }

    /** Muster's answer when the user comes back from the issuer. */
    private HttpResponse<String> signIn(CookieClient browser, String user) {
        return browser.get(callback(browser, browser.get(link(browser.get(console.url + "/console/sign-in"))), user));
    }

    /** Fills in Keycloak's form, and gives the address to which it sends the user back. */
    private String callback(CookieClient browser, HttpResponse<String> toIssuer, String user) {
        String form = find(browser.follow(toIssuer), "action=\"([^\"]+)\"");
        HttpResponse<String> answer = browser.post(form, "username=" + user + "&password=" + KeycloakRealm.PASSWORD);
        String callback = header(answer, "Location");
        assertThat(callback).as(answer.body()).startsWith(console.url).contains("&code=");
        codes.add(callback.replaceFirst(".*&code=([^&]+).*", "$1"));
        return callback;
    }

    private static String link(HttpResponse<String> signInPage) {
        return find(signInPage, "href=\"([^\"]+)\">Sign in with");
    }

    private String csrf(CookieClient browser) {
        return find(browser.get(console.url + "/"), "name=\"csrf\" value=\"(\\w+)\"");
    }

    private HttpResponse<String> submit(CookieClient browser, String action, String form) {
        return browser.post(console.url + "/console/" + action, form + "&csrf=" + csrf(browser));
    }

    private String machine(String name) {
        return "name=" + name + "&uid=" + stack.status(name).path("uid").asText();
    }

    private String bearer(String client, String user) {
        String form = "grant_type=password&client_id=%s&username=%s&password=%s"
                .formatted(client, user, KeycloakRealm.PASSWORD);
        return find(
                new CookieClient(https).post(realm + "/protocol/openid-connect/token", form),
                "\"access_token\":\"([^\"]+)\"");
    }

    /** Changes a user through Keycloak's own API. */
    private void manage(String method, String path, String json) {
        HttpResponse<String> answer = new CookieClient(https)
                .send(
                        method,
                        issuer.url + "/admin/realms/" + KeycloakRealm.NAME + "/users/" + path,
                        json,
                        "Content-Type",
                        "application/json",
                        "Authorization",
                        "Bearer " + bearer("script", "admin"));
        assertPage(answer, 204, "");
    }

    private static void assertPage(HttpResponse<String> page, int status, String text) {
        assertThat(page.statusCode()).as(page.body()).isEqualTo(status);
        assertThat(page.body()).contains(text);
    }
}
