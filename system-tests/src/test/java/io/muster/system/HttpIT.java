package io.muster.system;

import static io.muster.system.Stack.assertProblem;
import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.class)
class HttpIT {
    private final Stack stack;

    HttpIT(Stack stack) {
        this.stack = stack;
    }

    @Test
    void replaceRebuildsTheNamedMachinesAloneAndDropsNoNameOfAVeryLongList() {
        stack.apply(fleet("swapped", 2));
        List<String> former = texts(stack.awaitAll("swapped", 2, "provisioned"), "/instanceId");
        String many = "/v1/machines?" + "replace=swapped-2&".repeat(12_000);

        assertProblem(
                stack.call("POST", many + "replace=swapped-3", fleet("swapped", 2)),
                400,
                "`swapped-3`, which the fleet does not list");
        assertProblem(
                stack.call("POST", "/v1/machines?replac=swapped-1", fleet("swapped", 2)),
                400,
                "did you mean `replace`?");
        assertThat(stack.call("POST", many, fleet("swapped", 2)).status()).isEqualTo(202);

        Stack.soon()
                .untilAsserted(() -> assertThat(stack.servers("swapped"))
                        .extracting(OpenStackLedger.ServerEntry::id)
                        .hasSize(2)
                        .contains(former.get(0))
                        .doesNotContain(former.get(1)));
        stack.awaitAll("swapped", 2, "provisioned");
    }

    @Test
    void aBodyThatIsTooLargeIsToldTheLimitWhetherOrNotItAnnouncesItsLength() throws Exception {
        byte[] body = new byte[48 << 20];
        HttpRequest chunked = HttpRequest.newBuilder(URI.create(stack.about("/url") + "/v1/machines"))
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + stack.read("token"))
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                .build();

        assertProblem(stack.apply("#".repeat(body.length)), 413, " MiB");
        assertThat(HttpClient.newHttpClient()
                        .send(chunked, HttpResponse.BodyHandlers.ofString())
                        .body())
                .contains(" MiB");
    }

    @Test
    void aReadStraightAfterAWriteShowsIt() {
        for (int i = 0; i < 10; i++) {
            JsonNode receipt = stack.apply(fleet("fresh" + i, 1)).json().at("/machines/0");
            JsonNode status = stack.get("/v1/machines/fresh" + i + "-1").json();

            assertThat(status.path("uid")).isEqualTo(receipt.path("uid"));
            assertThat(status.path("revision").asInt()).isEqualTo(1);
        }
    }

    @Test
    void aFleetIsAcceptedWholeOrNotAtAll() {
        stack.apply(fleet("owned", 1));
        String claim = """
                fleet: rival
                machines:
                  - {name: innocent, account: sim-openstack, image: base, size: small}
                  - {name: owned-1, account: sim-openstack, image: base, size: small}
                """;

        assertProblem(
                stack.apply(claim, "Content-Type", "application/x-www-form-urlencoded"),
                409,
                "belongs to fleet `owned`");
        assertProblem(stack.get("/v1/machines/innocent"), 404, "no machine named `innocent`");
    }

    @Test
    void anIdempotencyKeyGivesTheFirstAnswerAgainAndRevivesNothing() {
        Stack.Answer first = stack.apply(fleet("keyed", 2), "Idempotency-Key", "k1");
        assertThat(first.status()).isEqualTo(202);
        stack.muster("destroy", "--fleet", "keyed", "--yes", "--wait").succeeded();

        assertThat(stack.apply(fleet("keyed", 2), "Idempotency-Key", "k1")).isEqualTo(first);
        assertProblem(stack.apply(fleet("keyed", 3), "Idempotency-Key", "k1"), 422, "different request");
        assertThat(texts(stack.machines("keyed"), "/phase")).containsExactly("destroyed", "destroyed");
        assertThat(stack.servers("keyed")).isEmpty();
    }

    @Test
    void theSameFleetFromManyClientsAtOnceMakesEachMachineOnce() {
        List<CompletableFuture<Stack.Answer>> applies = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> stack.apply(fleet("raced", 3)), task -> new Thread(task).start()))
                .limit(8)
                .toList();

        assertThat(applies.stream()
                        .map(answer -> texts(answer.join().json().path("machines"), "/uid"))
                        .distinct())
                .singleElement()
                .satisfies(uids -> assertThat(uids).hasSize(3));
        stack.awaitAll("raced", 3, "provisioned");
        assertThat(stack.servers("raced")).hasSize(3);
    }

    @Test
    void listsAreFilteredAndPaged() {
        stack.apply(fleet("paged", 3, "\"labels\": {\"tier\": \"a b&c\"}"));
        stack.awaitAll("paged", 3, "provisioned");
        String query = "/v1/machines?phase=provisioned&label=tier%3Da%20b%26c&limit=2";
        JsonNode first = stack.get(query).json();
        JsonNode second =
                stack.get(query + "&cursor=" + first.path("next").asText()).json();

        assertThat(texts(first.path("machines"), "/name")).containsExactly("paged-1", "paged-2");
        assertThat(texts(second.path("machines"), "/name")).containsExactly("paged-3");
        assertThat(second.path("next").isNull()).isTrue();
    }

    @Test
    void aDestroyedNameStartsAgainUnderANewUidAndKeepsItsHistory() {
        stack.musterApply(fleet("reused", 1), "--wait").succeeded();
        JsonNode former = stack.machines("reused").get(0);
        assertThat(stack.call("POST", "/v1/machines/reused-1/retry", "")
                        .json()
                        .at("/machines/0/note")
                        .asText())
                .contains("nothing to retry");

        assertThat(stack.call("DELETE", "/v1/machines/reused-1", "").status()).isEqualTo(202);
        stack.musterApply(fleet("reused", 1), "--wait").succeeded();

        JsonNode current = stack.machines("reused").get(0);
        assertThat(current.path("uid")).isNotEqualTo(former.path("uid"));
        assertThat(current.path("version").asLong())
                .isGreaterThan(former.path("version").asLong());
        assertThat(stack.servers("reused"))
                .extracting(OpenStackLedger.ServerEntry::id)
                .containsExactly(current.path("instanceId").asText());
        assertThat(texts(stack.history("reused-1"), "/type"))
                .containsSubsequence(
                        "ProvisionRequested",
                        "ProvisionSucceeded",
                        "DestroyRequested",
                        "MachineDestroyed",
                        "ProvisionSucceeded");
    }

    @Test
    void aWriteToOneMachineGoesOnlyIfItIsAsExpected() {
        String fleet = fleet("tagged", 1, "\"ttl\": \"1d\"");
        String extend = "/v1/machines/tagged-1/extend";
        String by = "{\"by\": \"2h\"}";
        Visitor client = Visitor.stranger(stack.about("/url"));
        String bearer = "Bearer " + stack.read("token");
        String tag = Visitor.header(
                client.post("/v1/machines", fleet, "Authorization", bearer, "If-None-Match", "*"), "ETag");
        assertThat(Visitor.header(client.get("/v1/machines/tagged-1", "Authorization", bearer), "ETag"))
                .isEqualTo(tag);
        Stack.Answer first = stack.call("POST", extend, by, "If-Match", tag, "Idempotency-Key", "tagged");

        assertThat(tag).isEqualTo("\"1\"");
        assertThat(first.json().at("/machines/0/action").asText()).isEqualTo("extend");
        assertThat(stack.call("POST", extend, by, "If-Match", tag, "Idempotency-Key", "tagged"))
                .isEqualTo(first);
        assertThat(List.of(
                        stack.apply(fleet, "If-None-Match", "*"),
                        stack.call("POST", extend, by, "If-Match", tag),
                        stack.call("POST", "/v1/machines/tagged-1/retry", "", "If-Match", tag),
                        stack.call("DELETE", "/v1/machines/tagged-1", "", "If-Match", tag)))
                .allSatisfy(answer -> assertProblem(answer, 412, "at revision 2"));
        assertProblem(stack.apply(fleet("tagged", 2), "If-Match", "\"2\""), 400, "one machine");
        assertProblem(stack.call("POST", extend, by, "If-Match", "2"), 400, "in quotes");
        assertThat(stack.call("DELETE", "/v1/machines/tagged-1", "", "If-Match", tag, "If-Match", "\"2\"")
                        .status())
                .isEqualTo(202);
    }

    @Test
    void specsArePagedAndLackSecretsAndWhatWasPruned() {
        String secret = "\"userData\": \"planted-secret\"";
        stack.apply(fleet("pruned", 3, secret));
        assertThat(stack.call("POST", "/v1/plans?prune=true", fleet("pruned", 2, secret))
                        .json()
                        .at("/unlisted/0/pruned")
                        .asBoolean())
                .isTrue();
        assertThat(stack.call("POST", "/v1/machines?prune=false", fleet("pruned", 2, secret))
                        .json()
                        .path("machines"))
                .hasSize(2);
        assertThat(stack.call("POST", "/v1/machines?prune=true", fleet("pruned", 2, secret))
                        .json()
                        .at("/machines/2/action")
                        .asText())
                .isEqualTo("destroy");

        JsonNode first = stack.get("/v1/specs?fleet=pruned&limit=1").json();
        JsonNode rest = stack.get(
                        "/v1/specs?fleet=pruned&cursor=" + first.path("next").asText())
                .json();
        assertThat(texts(first.path("specs"), "/entry/userData")).containsExactly("(secret)");
        assertThat(texts(rest.path("specs"), "/entry/name")).containsExactly("pruned-2");
        stack.destroyFleet("pruned");
    }

    @Test
    void aReadOfPoolsStraightAfterAWriteShowsItAndAnEmptyPoolHasNothingToClaim() {
        SamplePool pool = new SamplePool(stack, "idle-a");
        for (SamplePool each : List.of(pool, new SamplePool(stack, "idle-b"))) {
            stack.apply(each.file(0, "base"));
            assertThat(texts(stack.get("/v1/pools?fleet=" + each.name()).json().path("pools"), "/name"))
                    .containsExactly(each.name());
        }
        for (String action : List.of("pause", "resume", "restart")) {
            JsonNode receipt = stack.call("POST", pool.path() + "/rollout", "{\"action\": \"" + action + "\"}")
                    .json()
                    .at("/pools/0");

            assertThat(stack.get("/v1/pools?fleet=idle-a").json().at("/pools/0/revision"))
                    .isEqualTo(receipt.path("revision"));
        }
        JsonNode first = stack.get("/v1/pools?name=idle-a&name=idle-b&limit=1").json();
        assertThat(stack.get("/v1/pools?limit=1&cursor=" + first.path("next").asText())
                        .json()
                        .at("/pools/0/name")
                        .asText())
                .isEqualTo("idle-b");
        assertThat(stack.call("POST", pool.path() + "/claims", "")
                        .json()
                        .path("type")
                        .asText())
                .isEqualTo("urn:muster:problem:none-available");

        assertProblem(stack.call("POST", pool.path() + "/scale", ""), 400, "`count` is required");
        assertProblem(stack.call("POST", pool.path() + "/scale?dryRun=true", "{\"count\": 1}"), 400, "`dryRun`");
        assertProblem(
                stack.call("POST", pool.path() + "/scale", "{\"count\": 1}", "If-Match", "\"4\""), 400, "one machine");
        assertProblem(stack.call("POST", pool.path() + "/claims", "{\"tll\": \"1h\"}"), 400, "did you mean `ttl`?");
        assertProblem(
                stack.call("POST", "/v1/machines?replace=idle-a-1", pool.file(0, "base")), 400, "rollout restart");
        assertProblem(stack.get("/v1/pools/nobody"), 404, "no pool named `nobody`");

        stack.call("DELETE", pool.path(), "");
        stack.call("DELETE", "/v1/pools/idle-b", "");
        assertThat(stack.get("/v1/pool-specs?name=idle-a").json().path("specs")).isEmpty();
        assertThat(texts(stack.get("/v1/pools?fleet=idle-a").json().path("pools"), "/state"))
                .containsExactly("destroyed");
    }

    @Test
    void aClaimedMachineIsItsCallersAloneAndInNoFleetFile() {
        SamplePool pool = new SamplePool(stack, "lent").make(2);
        Visitor client = Visitor.stranger(stack.about("/url"));
        String[] headers = {"Authorization", "Bearer " + stack.read("token"), "Idempotency-Key", "lent"};

        HttpResponse<String> claimed = client.post(pool.path() + "/claims", "", headers);

        assertThat(claimed.statusCode()).isEqualTo(201);
        assertThat(client.post(pool.path() + "/claims", "", headers).body()).isEqualTo(claimed.body());
        assertThat(stack.get(Visitor.header(claimed, "Location"))
                        .json()
                        .path("claimedFrom")
                        .asText())
                .isEqualTo("lent");
        pool.await("steady");
        assertThat(stack.servers("lent")).hasSize(3);
        assertThat(texts(stack.get("/v1/machines?pool=lent").json().path("machines"), "/name"))
                .containsExactly("lent-2", "lent-3");
        assertThat(Stream.of("fleet=lent", "pool=lent", "name=lent-1")
                        .map(query -> stack.get("/v1/specs?" + query)
                                .json()
                                .path("specs")
                                .size()))
                .containsExactly(0, 2, 1);
        assertThat(texts(stack.history("lent-3"), "/actor")).contains("(pool lent)");

        String entry = stack.get("/v1/pool-specs?fleet=lent")
                .json()
                .at("/specs/0/entry")
                .toString();
        assertThat(texts(
                        stack.apply("{\"fleet\": \"lent\", \"pools\": [" + entry + "]}")
                                .json()
                                .path("pools"),
                        "/changed"))
                .containsExactly("false");
        pool.destroyFleet();
    }

    @Test
    void aCommandRefusesWhatItDoesNotKnowBeforeItLooksForTheMachine() {
        String machine = "/v1/machines/nobody/";
        assertProblem(stack.call("POST", machine + "stop", ""), 404, "`nobody`");
        assertProblem(stack.call("POST", machine + "stop?force=true", ""), 400, "`force`");
        assertProblem(stack.call("POST", machine + "start?uid=a&uid=b", ""), 400, "more than once");
        assertProblem(stack.call("POST", machine + "reboot", "{\"hard\": true}"), 400, "unknown key `hard`");
        assertProblem(stack.call("POST", machine + "extend", ""), 400, "`by` is required");
        assertProblem(stack.call("POST", machine + "extend", "{\"by\": 2}"), 400, "with its unit");
        assertProblem(stack.call("POST", machine + "ready", "{\"redy\": false}"), 400, "did you mean `ready`?");
        assertProblem(stack.call("POST", machine + "forget?force=yes", ""), 400, "true or false");
        assertProblem(stack.call("DELETE", "/v1/volumes/nobody/data?uid=a", ""), 400, "`uid`");
        assertProblem(stack.call("DELETE", "/v1/volumes/nobody/data", ""), 404, "`nobody`");
        assertProblem(stack.call("POST", "/v1/machines?prune", fleet("nobody", 1)), 400, "true or false");
        assertProblem(stack.get(machine + "logs"), 404, "`nobody`");
        assertProblem(stack.get("/v1/volumes?phase=failed"), 400, "`phase`");
        assertProblem(stack.get("/v1/accounts/sim-opensack/unmanaged"), 404, "did you mean `sim-openstack`?");
    }

    @Test
    void everyRefusalIsAProblemThatNamesItsCause() {
        assertProblem(stack.apply(""), 400, "empty");
        assertProblem(
                stack.apply(fleet("lost", 1).replace("sim-openstack", "sim-opensack")),
                400,
                "did you mean `sim-openstack`?");
        assertProblem(stack.apply("#".repeat(33 << 20)), 413, " MiB");
        assertProblem(stack.get("/v1/machines?flet=a"), 400, "did you mean `fleet`?");
        assertProblem(stack.get("/v1/machines?fleet=%00"), 400, "one line");
        assertProblem(stack.get("/v1/machines/nobody/history"), 404, "`nobody`");
        assertProblem(stack.call("POST", "/v1/machines/nobody/retry", ""), 404, "`nobody`");
        assertProblem(stack.call("DELETE", "/v1/machines", ""), 400, "?fleet=NAME");
        assertProblem(stack.call("PUT", "/v1/machines", ""), 405, "/q/openapi");
        assertProblem(stack.get("/v1/nothing"), 404, "/q/openapi");
    }
}
