package io.muster.system;

import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static io.muster.system.Visitor.header;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.openstack.control.OpenStackAct;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Who gets into the console, and what its forms do. */
@ExtendWith(SharedStack.class)
class ConsoleIT {
    private static final List<String> PAGES = List.of(
            "/",
            "/console/pools",
            "/console/attention",
            "/console/volumes",
            "/console/failures",
            "/console/accounts",
            "/console/dead-letters",
            "/console/explain");

    private final Stack stack;
    private final String url;
    private final Visitor owner;

    ConsoleIT(Stack stack) {
        this.stack = stack;
        url = stack.about("/url");
        owner = Visitor.signedIn(url, stack.read("token"));
    }

    @Test
    void everyPageNeedsASessionAndLoadsNothingFromOutside() {
        for (String page : PAGES) {
            assertThat(header(Visitor.stranger(url).get(page), "Location")).startsWith("/console/sign-in");
            HttpResponse<String> shown = owner.get(page);
            assertThat(shown.statusCode()).isEqualTo(200);
            assertThat(header(shown, "Content-Security-Policy"))
                    .startsWith("default-src 'none'")
                    .doesNotContain("unsafe");
            assertThat(header(shown, "Cache-Control")).isEqualTo("no-store");
            assertThat(shown.body())
                    .doesNotContainPattern("(src|href|action)=\"(?![/?#])|=\"//")
                    .doesNotContain(stack.read("token"));
        }
        assertThat(owner.get("/v1/machines").statusCode()).isEqualTo(401);
        assertThat(owner.get("/console/members?concern=x").statusCode()).isEqualTo(404);
        assertThat(owner.get("/console/notice").body()).contains("The console has no page");
        assertThat(owner.get("/console/dead-letters?last=3h").statusCode()).isEqualTo(400);
        assertThat(owner.get("/console/machines/nobody").body()).contains("There is no machine named");
        assertThat(owner.get("/?phase=late").statusCode()).isEqualTo(400);
        assertThat(new Visitor(Service.STATUS.url(stack), owner.cookie())
                        .post("/console/pages", "{}")
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void theCookieIsOutOfScriptsReachAndWorthNothingAfterSignOut() {
        String form = "next=//other.example&token=" + stack.read("token");
        HttpResponse<String> overTls =
                Visitor.stranger(url).post("/console/sign-in", form, "Origin", url.replace("http:", "https:"));
        assertThat(header(overTls, "Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax", "Secure")
                .doesNotContain(stack.read("token"));
        assertThat(header(overTls, "Location")).isEqualTo("/");

        assertThat(header(owner.submit("/console/sign-out", ""), "Set-Cookie")).contains("Max-Age=0");
        assertThat(owner.get("/").statusCode()).isEqualTo(303);
    }

    @Test
    void withoutAnOidcClientOnlyATokenSignsIn() {
        Visitor stranger = Visitor.stranger(url);
        assertThat(stranger.get("/console/sign-in").body()).contains("Token").doesNotContain("Sign in with");
        assertThat(stranger.get("/console/sign-in/oidc").statusCode()).isEqualTo(404);
        assertThat(stranger.get("/console/sign-in/callback?code=a&state=b").statusCode())
                .isEqualTo(404);
    }

    @Test
    void aCallersHundredAndFirstSessionEndsTheOldest() throws IOException {
        stack.write("tokens/busy.read", "a-token-that-signs-in-often");
        List<Visitor> sessions = Stream.generate(() -> Visitor.signedIn(url, "a-token-that-signs-in-often"))
                .limit(101)
                .toList();

        assertThat(sessions.get(0).get("/").statusCode()).isEqualTo(303);
        assertThat(sessions.get(1).get("/").statusCode()).isEqualTo(200);
        assertThat(owner.get("/").statusCode()).isEqualTo(200);
        Files.delete(stack.home.resolve("tokens/busy.read"));
    }

    @Test
    void aPastedErrorIsExplainedAndShownAgain() {
        assertThat(owner.submit("/console/explain", "account=sim-openstack&text=Quota+exceeded+for+cores+%3Ci%3E")
                        .body())
                .contains("cores &lt;i&gt;</textarea>", "\"sim-openstack\" selected", ">quota</span>");
    }

    @Test
    void onlyAWritersOwnFormRetriesAndHistoryNamesThem() throws IOException {
        stack.write("tokens/night.write", "a-token-for-the-night-shift");
        stack.write("tokens/guest.read", "a-token-that-may-only-look");
        Visitor night = Visitor.signedIn(url, "a-token-for-the-night-shift");
        Visitor guest = Visitor.signedIn(url, "a-token-that-may-only-look");
        stack.apply(fleet("guarded", 2).replace("\"base\"", "\"guarded\""));
        String rule =
                stack.awaitAll("guarded", 2, "failed").get(0).at("/error/rule").asText();
        stack.simulator().openStack().perform(new OpenStackAct.AddImage("guarded"));
        String retry = "concern="
                + Pattern.compile("sim-openstack/failed/" + rule + "~\\w+")
                        .matcher(night.get("/console/attention").body())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group();

        for (String page : List.of("/console/attention", "/console/accounts", "/console/machines/guarded-1")) {
            assertThat(night.get(page).body()).contains("hx-post");
            assertThat(guest.get(page).body()).contains("read-only").doesNotContain("hx-post");
            assertThat(Visitor.stranger(url)
                            .get(page, "Authorization", "Bearer " + stack.read("token"))
                            .body())
                    .contains("read-only")
                    .doesNotContain("hx-post");
        }
        assertThat(List.of(
                        guest.submit("/console/retry", retry),
                        guest.submit("/console/pause", "account=sim-openstack"),
                        night.post("/console/retry", retry),
                        night.post("/console/retry", retry + "&csrf=" + owner.csrf()),
                        night.submit("/console/retry", retry, "Sec-Fetch-Site", "same-site"),
                        night.submit("/console/retry", retry, "Origin", "http://127.0.0.1:1")))
                .extracting(HttpResponse::statusCode)
                .containsOnly(403);
        assertThat(night.submit("/console/retry", "name=guarded-1&uid=former").statusCode())
                .isEqualTo(409);
        assertThat(texts(stack.machines("guarded"), "/revision")).containsOnly("1");

        assertThat(night.submit("/console/retry", retry).body()).contains("Retrying");
        stack.awaitAll("guarded", 2, "provisioned");
        assertThat(stack.servers("guarded")).hasSize(2);
        assertThat(texts(stack.history("guarded-2"), "/actor")).contains("night");

        Files.delete(stack.home.resolve("tokens/night.write"));
        Files.delete(stack.home.resolve("tokens/guest.read"));
        soon().until(() -> night.get("/").statusCode() == 303);
        stack.destroyFleet("guarded");
        stack.awaitAll("guarded", 2, "destroyed");
    }

    @Test
    void onlyAWritersOwnFormCommandsTheMachineThatItWasDrawnFor() throws IOException {
        stack.write("tokens/onlooker.read", "a-token-that-commands-nothing");
        Visitor onlooker = Visitor.signedIn(url, "a-token-that-commands-nothing");
        stack.apply(
                fleet("steered", 1, "\"ttl\": \"1d\", \"ready\": {\"signal\": true}, \"volumes\": [{\"sizeGb\": 3}]"));
        JsonNode before = stack.awaitAll("steered", 1, "provisioned").get(0);
        String form = "by=2h&name=steered-1&uid=" + before.path("uid").asText();

        assertThat(owner.get("/console/machines/steered-1").body())
                .contains("Stop steered-1?", "Reboot steered-1?", "/console/extend", "/console/logs/steered-1")
                .contains("not ready yet", "in 23h", "goes with the instance", "3 GB")
                .doesNotContain("/console/start");
        assertThat(owner.get("/?fleet=steered").body()).contains("not ready yet", "expires in 23h");
        assertThat(onlooker.get("/console/machines/steered-1").body()).doesNotContain("hx-post", "/console/logs");
        assertThat(onlooker.get("/console/logs/steered-1").statusCode()).isEqualTo(403);
        assertThat(Visitor.stranger(url).get("/console/logs/steered-1").statusCode())
                .isEqualTo(303);
        for (String path : List.of("/console/stop", "/console/start", "/console/reboot", "/console/extend")) {
            assertThat(List.of(
                            onlooker.submit(path, form),
                            owner.post(path, form),
                            owner.submit(path, "by=2h&name=steered-1&uid=former"),
                            owner.submit(path, "by=2h&name=steered-1")))
                    .extracting(HttpResponse::statusCode)
                    .containsExactly(403, 403, 409, 409);
        }
        assertThat(owner.submit("/console/extend", form.replace("2h&", "2&")).statusCode())
                .isEqualTo(400);
        assertThat(owner.submit("/console/start", form).body()).contains("Nothing to do");
        assertThat(texts(stack.machines("steered"), "/revision")).containsOnly("1");

        assertThat(owner.submit("/console/extend", form).body()).contains("Extended steered-1");
        assertThat(Instant.parse(
                        stack.machines("steered").get(0).path("expiresAt").asText()))
                .isEqualTo(Instant.parse(before.path("expiresAt").asText()).plus(Duration.ofHours(2)));
        assertThat(owner.submit("/console/stop", form).body()).contains("Stopping steered-1");
        assertThat(texts(stack.history("steered-1"), "/type")).contains("PowerRequested");

        Files.delete(stack.home.resolve("tokens/onlooker.read"));
        stack.destroyFleet("steered");
        stack.awaitAll("steered", 1, "destroyed");
        assertThat(owner.get("/console/logs/steered-1").body()).contains("has no instance");
    }

    @Test
    void aBrakedPoolNeedsAttentionUntilItsPageUndoesTheChange() {
        SamplePool pool = new SamplePool(stack, "herd").make(1);
        stack.apply(pool.file(1, "nonesuch"));
        pool.await("braked");

        soon().untilAsserted(
                        () -> assertThat(owner.get("/console/attention").body()).contains("herd</a> is braked"));
        assertThat(owner.get("/console/pools").body()).containsSubsequence(">herd<", ">braked<");
        assertThat(owner.get("/console/pools/herd?last=14d").body())
                .contains("nonesuch", "That changes image", "1 of 1 available from", "revision 1", ">herd-1<");
        assertThat(owner.get("/console/machines/herd-1").body()).contains("/console/pools/herd");
        assertThat(owner.get("/?pool=herd").body()).contains(">herd-1<");
        assertThat(List.of(
                        owner.post("/console/scale", "pool=herd&count=0"),
                        owner.submit("/console/scale", "pool=herd&count=-1"),
                        owner.submit("/console/rollout", "pool=herd&rollout=stop"),
                        owner.get("/console/pools/nobody")))
                .extracting(HttpResponse::statusCode)
                .containsExactly(403, 400, 400, 404);

        assertThat(owner.submit("/console/rollout", "pool=herd&rollout=undo").body())
                .contains("Rolling herd back");
        assertThat(owner.submit("/console/scale", "pool=herd&count=2").body()).contains("Scaling herd");

        pool.await("steady");
        assertThat(stack.servers("herd")).hasSize(2);
        soon().untilAsserted(
                        () -> assertThat(owner.get("/console/attention").body()).doesNotContain("pool-herd"));
        pool.destroyFleet();
        assertThat(owner.get("/console/pools").body()).doesNotContain(">herd<");
    }

    @Test
    void aForgottenMachineShowsOnlyUnderItsPhase() {
        stack.apply(fleet("dropped", 1).replace("base", "nonesuch"));
        stack.call("POST", "/v1/machines/dropped-1/forget", "");
        stack.awaitAll("dropped", 1, "forgotten");

        assertThat(owner.get("/?q=dropped").body())
                .contains("<small>0 machines")
                .doesNotContain(">dropped-1<", "fleet-dropped");
        assertThat(owner.get("/?q=dropped&phase=forgotten").body()).contains(">dropped-1<");
    }

    @Test
    void aPausedAccountsMachinesAreOneEntryAndAreFoundByLabelOrAddress() {
        assertThat(owner.submit("/console/pause", "account=sim-openstack").body())
                .contains("Paused sim-openstack");
        try {
            stack.apply(fleet("sought", 11, "\"labels\": {\"team\": \"sought\"}"));
            stack.awaitAll("sought", 11, "suspended");
            assertThat(owner.get("/console/attention").body())
                    .containsOnlyOnce("<h2>The account is paused</h2>")
                    .contains("11 machines", "Resume sim-openstack");
            assertThat(owner.get("/?concern=sim-openstack/paused").body())
                    .containsSubsequence(">sought-2<", ">sought-10<", "of 11<");
        } finally {
            assertThat(owner.submit("/console/resume", "account=sim-openstack").body())
                    .contains("Resumed");
        }
        JsonNode first = stack.awaitAll("sought", 11, "provisioned").get(0);
        assertThat(owner.get("/?q=team%3Dsought+ght-1&page=9").body()).contains("1–3 of 3");
        assertThat(owner.get("/?q=" + first.path("instanceId").asText()).body()).contains(">sought-1<", "of 1<");
        assertThat(owner.get("/?fleet=sought&q=" + first.path("privateAddress").asText())
                        .body())
                .contains(">sought-1<");
        assertThat(owner.get("/?q=%25%7Ba%7D%2541%2B").body()).contains("No machine matches", "value=\"%{a}%41+\"");
        stack.destroyFleet("sought");
        stack.awaitAll("sought", 11, "destroyed");
    }

    @Test
    void aDeadLetterShowsItsReasonAndNotItsContent() {
        Topics topics = new Topics(stack);
        topics.publish(
                "muster.requests",
                null,
                "{\"requestId\": \"lettered\", \"name\": \"lettered\", \"account\": \"<i>\", \"userData\": \"planted-secret\"}");
        topics.awaitReplies("lettered", 1);
        assertThat(owner.get("/console/dead-letters?last=15m").body())
                .contains("&lt;i&gt;")
                .doesNotContain("<i>", "planted-secret");
    }
}
