package io.muster.system;

import static io.muster.system.Stack.assertProblem;
import static io.muster.system.Stack.fleet;
import static io.muster.system.Stack.items;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** The team {@code red} has something of every kind, and {@code blue} tries every route on it. */
@ExtendWith(SharedStack.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TeamsIT {
    private static final String ACCESS = """
            teams:
              red: {members: [red], fleets: [covert]}
              blue:
                members: [blue, "topic:muster.requests.blue"]
                fleets: [blue, "blue-*"]
                accounts: [sim-openstack]
                maxPriority: 0
              few: {members: [few], fleets: ["few-*"], maxMachines: 7}
            """;

    private static final String RED_FLEET = """
            fleet: covert
            defaults: {account: sim-openstack, image: base, size: small, network: private}
            machines:
              - {name: covert-db, ttl: 9h, ready: {signal: true}, volumes: [{name: data, sizeGb: 1, keep: true}]}
              - {name: covert-held, volumes: [{sizeGb: 60000}, {sizeGb: 60000}]}
              - {name: covert-failed, image: covert-image}
            pools: [{name: covert-web, count: 1}]
            """;

    private static final String TAKING_A_NAME =
            "{fleet: blue, name: covert-db, account: sim-openstack, image: base, size: small}";

    /** A try of one route, and the status that it must get. */
    private record Probe(String method, String path, String body, int status) {
        Probe(String method, String path, int status) {
            this(method, path, "", status);
        }

        boolean tries(String operation) {
            return (method + " " + path.replaceFirst("\\?.*", "")).matches(operation.replaceAll("\\{\\w+}", "[^/]+"));
        }
    }

    private static final List<Probe> PROBES = Stream.of(
                    Stream.of(
                                    "machines",
                                    "machines?fleet=covert",
                                    "machines?name=covert-db",
                                    "machines?pool=covert-web",
                                    "specs",
                                    "specs?name=covert-db",
                                    "pools",
                                    "pools?limit=1",
                                    "pools?name=covert-web",
                                    "pool-specs",
                                    "volumes",
                                    "holds",
                                    "accounts",
                                    "accounts/sim-openstack/unmanaged",
                                    "audit",
                                    "audit?fleet=covert")
                            .map(path -> new Probe("GET", "/v1/" + path, 200)),
                    Stream.of(
                                    "machines/covert-db",
                                    "machines/covert-db/history",
                                    "machines/covert-db/logs",
                                    "pools/covert-web")
                            .map(path -> new Probe("GET", "/v1/" + path, 404)),
                    Stream.of("retry", "stop", "start", "reboot", "ready", "forget")
                            .map(verb -> new Probe("POST", "/v1/machines/covert-db/" + verb, 404)),
                    Stream.of(
                            new Probe("POST", "/v1/machines/covert-db/extend", "{by: 1h}", 404),
                            new Probe("DELETE", "/v1/machines/covert-db", 404),
                            new Probe("DELETE", "/v1/volumes/covert-db/data", 404),
                            new Probe("POST", "/v1/pools/covert-web/scale", "{count: 0}", 404),
                            new Probe("POST", "/v1/pools/covert-web/rollout", "{action: restart}", 404),
                            new Probe("POST", "/v1/pools/covert-web/claims", 404),
                            new Probe("DELETE", "/v1/pools/covert-web", 404),
                            new Probe("DELETE", "/v1/pools/covert-web?dryRun=true", 404),
                            new Probe("DELETE", "/v1/machines?fleet=covert", 403),
                            new Probe("DELETE", "/v1/machines?fleet=covert&dryRun=true", 403),
                            new Probe("POST", "/v1/machines", TAKING_A_NAME, 403),
                            new Probe("POST", "/v1/machines?prune=true", fleet("covert", 1), 403),
                            new Probe("POST", "/v1/plans", TAKING_A_NAME, 403),
                            new Probe("POST", "/v1/plans", fleet("covert", 1), 403),
                            new Probe(
                                    "POST",
                                    "/v1/plans",
                                    fleet("blue-plan", 1, "\"volumes\": [{\"sizeGb\": 60000}, {\"sizeGb\": 60000}]"),
                                    200),
                            new Probe("POST", "/v1/replays", 202),
                            new Probe("POST", "/v1/replays", "{deadLetters: true, dryRun: true}", 403),
                            new Probe("POST", "/v1/accounts/sim-openstack/pause", 403),
                            new Probe("POST", "/v1/accounts/sim-openstack/resume", 403),
                            new Probe("GET", "/v1/accounts/sim-aws/unmanaged", 403),
                            new Probe("GET", "/v1/backup", 403),
                            new Probe("GET", "/q/metrics", 403)))
            .flatMap(probes -> probes)
            .toList();

    /** The stream has a test of its own, and a {@code readyUrl} takes no token. */
    private static final List<String> NOT_PROBED = List.of("GET /v1/events", "POST /v1/ready/{name}/{proof}");

    private final Stack stack;
    private final Map<String, String> tokens = new HashMap<>();

    TeamsIT(Stack stack) {
        this.stack = stack;
    }

    private Stack.Answer as(String caller, String method, String path, String body) {
        return stack.callAs(tokens.get(caller), method, path, body);
    }

    @BeforeAll
    void redHasAllKinds() {
        stack.write("access.yaml", ACCESS);
        for (String name : List.of("red", "blue", "few", "loner")) {
            tokens.put(name, UUID.randomUUID().toString());
            stack.write("tokens/" + name + ".write", tokens.get(name));
        }
        soon().until(() -> as("blue", "GET", "/q/metrics", "").status() == 403
                && as("loner", "GET", "/q/metrics", "").status() == 200);
        assertThat(as("red", "POST", "/v1/machines", RED_FLEET).status()).isEqualTo(202);
        soon().until(() -> texts(stack.machines("covert"), "/phase")
                .equals(List.of("provisioned", "failed", "suspended", "provisioned")));
    }

    @AfterAll
    void leaveNothing() {
        stack.write("access.yaml", "teams: {}");
        stack.destroyFleet("covert");
        stack.awaitAll("covert", 4, "destroyed");
        stack.call("DELETE", "/v1/volumes/covert-db/data", "");
    }

    @Test
    void everyRouteIsProbed() {
        assertThat(new Contract().operations())
                .allMatch(operation ->
                        NOT_PROBED.contains(operation) || PROBES.stream().anyMatch(probe -> probe.tries(operation)));
    }

    @Test
    void noRouteTellsOfAnotherTeamOrChangesIt() {
        List<String> revisions = texts(stack.machines("covert"), "/revision");

        for (Probe probe : PROBES) {
            Stack.Answer answer = as("blue", probe.method(), probe.path(), probe.body());

            assertThat(answer.status()).as("%s: %s", probe, answer.body()).isEqualTo(probe.status());
            // A refusal may repeat the name that was asked for.
            assertThat(
                            probe.status() == 200 || probe.status() == 202
                                    ? answer.body()
                                    : answer.body().replaceFirst("`covert(-db|-web)?`", ""))
                    .as("%s", probe)
                    .doesNotContain(
                            "covert",
                            stack.status("covert-db").path("instanceId").asText());
        }

        assertThat(texts(stack.machines("covert"), "/revision")).isEqualTo(revisions);
        assertThat(stack.pool("covert-web").path("revision").asInt()).isEqualTo(1);
        assertThat(stack.servers("covert")).hasSize(2);
        for (String list : List.of(
                "machines",
                "specs",
                "pools",
                "pool-specs",
                "volumes",
                "holds",
                "audit",
                "machines/covert-db/history")) {
            assertThat(as("red", "GET", "/v1/" + list, "").body()).as(list).contains("covert");
        }
    }

    @Test
    void noPageTellsOfAnotherTeamAndNoFormChangesIt() {
        Visitor blue = Visitor.signedIn(stack.about("/url"), tokens.get("blue"));
        Visitor red = Visitor.signedIn(stack.about("/url"), tokens.get("red"));
        List<String> menu = Pattern.compile("href=\"(/|/console/[a-z-]+)\"")
                .matcher(Visitor.signedIn(stack.about("/url"), stack.read("token"))
                        .get("/")
                        .body())
                .results()
                .map(link -> link.group(1))
                .toList();

        assertThat(menu).contains("/console/audit", "/console/dead-letters").allSatisfy(page -> {
            assertThat(blue.get(page).statusCode()).as(page).isEqualTo(page.endsWith("dead-letters") ? 403 : 200);
            assertThat(blue.get(page).body()).as(page).doesNotContain("covert", "sim-aws");
        });
        assertThat(blue.get("/?q=hus&phase=failed").body()).doesNotContain("covert");
        for (String page : List.of(
                "/",
                "/console/attention",
                "/console/pools",
                "/console/volumes",
                "/console/failures",
                "/console/audit")) {
            assertThat(red.get(page).body()).as(page).contains("covert");
        }
        for (String page : List.of("machines/covert-db", "logs/covert-db", "pools/covert-web")) {
            assertThat(red.get("/console/" + page).statusCode()).as(page).isEqualTo(200);
            assertThat(blue.get("/console/" + page).statusCode()).as(page).isEqualTo(404);
        }
        String form = "name=covert-db&pool=covert-web&by=1h&count=0&rollout=restart&account=sim-openstack&uid="
                + stack.status("covert-db").path("uid").asText();
        for (String verb :
                List.of("retry", "stop", "start", "reboot", "extend", "scale", "rollout", "pause", "resume")) {
            assertThat(blue.submit("/console/" + verb, form).statusCode())
                    .as(verb)
                    .isEqualTo(verb.matches("pause|resume") ? 403 : 404);
        }
        assertThat(blue.submit("/console/retry", "concern=sim-openstack/quota/gigabytes")
                        .body())
                .contains("Nothing to retry");
    }

    @Test
    void aStreamHasOnlyTheTeamsOwnChanges() throws Exception {
        HttpRequest open = HttpRequest.newBuilder(URI.create(stack.about("/url") + "/v1/events"))
                .header("Authorization", "Bearer " + tokens.get("blue"))
                .build();
        try (Stream<String> lines = HttpClient.newHttpClient()
                .send(open, HttpResponse.BodyHandlers.ofLines())
                .body()) {
            as("red", "POST", "/v1/machines/covert-db/extend", "{by: 1h}");
            as("blue", "POST", "/v1/machines", fleet("blue-seen", 1));

            assertThat(lines.limit(200)
                            .takeWhile(line -> !line.contains("\"provisioned\"") || !line.contains("blue-seen"))
                            .toList())
                    .anyMatch(line -> line.contains("blue-seen"))
                    .noneMatch(line -> line.contains("covert"));
        }
    }

    @Test
    void theOtherServicesPortsServeNoMember() {
        assertProblem(
                Stack.callAt(
                        Service.STATUS.url(stack) + "/v1/machines",
                        "GET",
                        "",
                        "Authorization",
                        "Bearer " + tokens.get("blue")),
                403,
                "not for a member");
    }

    @Test
    void aNamesHistoryDoesNotPassToTheNextTeam() {
        stack.apply(fleet("heirloom", 1));
        stack.destroyFleet("heirloom");
        String former =
                stack.awaitAll("heirloom", 1, "destroyed").get(0).path("uid").asText();

        as("blue", "POST", "/v1/machines", fleet("heirloom", 1).replaceFirst("heirloom", "blue-heir"));

        assertThat(as("blue", "GET", "/v1/machines/heirloom-1/history", "").body())
                .contains("ProvisionRequested")
                .doesNotContain(former);
        assertThat(stack.get("/v1/machines/heirloom-1/history").body()).contains(former);
    }

    @Test
    void twentyRacingAppliesDoNotPassMaxMachines() {
        ExecutorService callers = Executors.newFixedThreadPool(20);
        List<CompletableFuture<Integer>> applies = IntStream.range(0, 20)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> as("few", "POST", "/v1/machines", fleet("few-" + i, 1))
                                .status(),
                        callers))
                .toList();
        callers.shutdown();

        assertThat(applies.stream().map(CompletableFuture::join).collect(groupingBy(status -> status, counting())))
                .isEqualTo(Map.of(202, 7L, 403, 13L));
        soon().until(() -> stack.servers("few").size() == 7);
        assertProblem(as("few", "POST", "/v1/plans", fleet("few-more", 1)), 403, "`maxMachines` is 7");
    }

    @Test
    void aTeamsTopicHasItsRightsItsIdsAndItsOwnReplies() {
        Topics topics = new Topics(stack);
        stack.apply(fleet("first-with-id", 1), "Idempotency-Key", "blue-job");

        topics.publish(
                "muster.requests.blue",
                null,
                Stack.withId(fleet("blue-job", 1), "blue-job"),
                "{requestId: blue-grab, destroy: covert-db}");

        assertThat(topics.awaitReplies("blue-grab", 1)
                        .get(0)
                        .at("/problem/status")
                        .asInt())
                .isEqualTo(404);
        soon().until(() -> topics.values("muster.replies.blue", "blue-job").size() == 1
                && stack.servers("blue-job").size() == 1);
        assertThat(stack.history("blue-job-1").get(0).path("actor").asText()).isEqualTo("muster.requests.blue");
    }

    @Test
    void theAuditHasPausesAndRefusalsWithTheirActors() {
        as("loner", "POST", "/v1/accounts/sim-maas/resume", "");
        as("blue", "POST", "/v1/accounts/sim-maas/pause", "");
        as("blue", "DELETE", "/v1/machines/covert-failed", "");
        as("loner", "POST", "/v1/machines", "{");

        assertThat(items(stack.muster("audit", "--actor", "loner", "--actor", "blue", "--since", "1h", "--json")
                        .succeeded()
                        .json()
                        .path("entries")))
                .map(entry -> Stream.of("/actor", "/action", "/fleet", "/names/0", "/outcome")
                        .map(field -> entry.at(field).asText())
                        .collect(joining(" ")))
                .containsSubsequence(
                        "loner resume null sim-maas accepted",
                        "blue pause null sim-maas refused",
                        "blue destroy covert covert-failed refused",
                        "loner apply null  refused");
        assertThat(stack.muster("audit", "--fleet", "covert").succeeded().out())
                .containsPattern("red +apply +covert +accepted +covert-web, covert-db");
    }

    @Test
    void aCallerInNoTeamCanBeKeptOutAndItsTriesAreAudited() {
        stack.write("access.yaml", ACCESS + "others: deny\n");
        try {
            soon().until(() -> as("loner", "GET", "/v1/machines", "").status() == 403);

            assertProblem(as("loner", "POST", "/v1/machines/covert-db/reboot", ""), 403, "`others: deny`");
            assertThat(stack.muster("audit", "--actor", "loner").succeeded().out())
                    .containsPattern("loner +reboot +covert +refused +covert-db");
        } finally {
            stack.write("access.yaml", ACCESS);
            soon().until(() -> as("loner", "GET", "/v1/machines", "").status() == 200);
        }
    }

    @Test
    void aBrokenFileKeepsTheLastGoodOne() {
        stack.write("access.yaml", ACCESS.replace("maxMachines", "maxMachine"));
        try {
            soon().until(() -> stack.get("/q/metrics").body().contains("muster_access_file_broken 1"));

            assertThat(as("blue", "GET", "/v1/machines/covert-db", "").status()).isEqualTo(404);
            assertThat(as("red", "GET", "/v1/machines/covert-db", "").status()).isEqualTo(200);
        } finally {
            stack.write("access.yaml", ACCESS);
        }
    }
}
