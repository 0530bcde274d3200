package io.muster.system;

import static io.muster.system.Stack.items;
import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.muster.simulator.control.CloudControl;
import io.muster.simulator.control.Effect;
import io.muster.simulator.control.Fault;
import io.muster.simulator.openstack.control.OpenStackAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What an operator is told is what is so. */
@ExtendWith(SharedStack.class)
class TruthfulStatusIT {
    private final Stack stack;
    private final CloudControl<OpenStackLedger, OpenStackAct> cloud;
    private final Visitor visitor;

    TruthfulStatusIT(Stack stack) {
        this.stack = stack;
        cloud = stack.simulator().openStack();
        visitor = Visitor.signedIn(stack.about("/url"), stack.read("token"));
    }

    @AfterEach
    void clearUp() {
        cloud.clearFaults();
        stack.destroyFleet("told");
        soon().until(() -> texts(stack.machines("told"), "/phase").stream().allMatch("destroyed"::equals));
    }

    @Test
    void aHoldKeepsItsAgeAndItsCardWhileItsOnlyMachineIsTried() {
        cloud.inject(Fault.always(
                "nova.createServer",
                new Effect.Answer(403, "{\"error\": {\"message\": \"Policy doesn't allow it.\"}}")));
        apply("name: probed").succeeded();
        String since = soon().until(this::hold, hold -> !hold.isMissingNode())
                .path("since")
                .asText();

        for (int probe = 2; probe <= 3; probe++) {
            int attempt = probe;
            stack.muster("retry", "probed").succeeded();
            soon().pollInterval(Duration.ofMillis(5)).until(() -> {
                assertThat(hold().path("since").asText()).isEqualTo(since);
                JsonNode status = stack.status("probed");
                return status.path("attempt").asInt() >= attempt
                        && status.path("phase").asText().equals("suspended");
            });
        }

        cloud.clearFaults();
        cloud.inject(Fault.once("nova.createServer", new Effect.DelayReply(Duration.ofSeconds(3))));
        stack.call("POST", "/v1/machines/probed/retry", "");
        assertThat(page("/console/attention")).contains("Being tried again now", "Policy doesn");
        assertThat(hold().path("since").asText()).isEqualTo(since);
        soon().until(() -> hold().isMissingNode());
    }

    @Test
    void aServerThatIsSwitchedOffIsNoSuccessAndALoweredCountSaysWhatIsLeft() {
        apply("name: off, count: 4", "--strict").succeeded();
        cloud.perform(new OpenStackAct.SetServerStatus(
                stack.status("off-1").path("instanceId").asText(), "SHUTOFF"));
        soon().until(() -> Scrape.of(stack, Service.REQUEST).sum("muster_warned_machines", "kind=not-running") == 1);

        assertThat(apply("name: off, count: 2", "--strict").exited(2).out())
                .contains(
                        "left alone (2): off-3, off-4",
                        "2 provisioned (1 not running), and 2 more that the file does not list");
        assertThat(texts(
                        apply("name: off, count: 0", "--json")
                                .succeeded()
                                .json()
                                .path("unlisted"),
                        ""))
                .hasSize(4);
    }

    @Test
    void eachMissingThingHasACardOfItsOwnAndExplainKnowsItsWords() {
        List.of("name: a, image: bse", "name: b, size: smal", "name: c, network: privat")
                .forEach(keys -> apply(keys).succeeded());
        List<String> messages = soon().until(
                        () -> texts(
                                stack.get("/v1/machines?fleet=told&phase=failed")
                                        .json()
                                        .path("machines"),
                                "/error/message"),
                        all -> all.size() == 3);

        assertThat(page("/console/attention")).contains("`bse`", "`smal`", "`privat`");
        assertThat(stack.muster("explain", messages.get(0), "--json")
                        .json()
                        .path("rule")
                        .asText())
                .isEqualTo("muster.not-found");
    }

    @Test
    void aPausedMachineOffersResumeAndIsNoFailure() {
        double errors = Scrape.of(stack, Service.REQUEST).sum("muster_errors_total", "category=conflict");
        stack.muster("pause", "sim-openstack").succeeded();
        try {
            apply("name: withheld").succeeded();
            soon().until(() -> page("/console/machines/withheld").contains("Resume sim-openstack"));

            assertThat(page("/console/machines/withheld")).doesNotContain("Retry now");
            assertThat(page("/console/failures")).doesNotContain("muster.paused");
            assertThat(Scrape.of(stack, Service.REQUEST).sum("muster_errors_total", "category=conflict"))
                    .isEqualTo(errors);
        } finally {
            stack.muster("resume", "sim-openstack").succeeded();
        }
    }

    @Test
    void historyNamesWhoAskedAndEndsAReplacedMachineAsDestroyed() {
        apply("name: twice", "--wait").succeeded();
        assertThat(stack.musterWithInput(entry("name: twice"), "plan", "-")
                        .succeeded()
                        .out())
                .containsPattern("NAME +FLEET[^$]*twice +told +keep");
        apply("name: twice", "--replace", "twice", "--yes", "--wait").succeeded();

        assertThat(stack.muster("history", "twice").succeeded().out())
                .contains("Replacement requested in account sim-openstack, by token")
                .containsPattern("destroyed +Destroyed.*\\n +-- another machine")
                .containsOnlyOnce("-- another machine");
    }

    @Test
    void aSearchFindsALabelWithASpaceAndPutsAnExactMatchFirst() {
        apply("name: a-sought-1, labels: {team: data science}").succeeded();
        apply("name: sought-1, labels: {team: data}").succeeded();

        for (String typed : List.of("team%3Ddata+science", "team%3D%22data+science%22", "team%3Ddata+science+sought")) {
            assertThat(page("/?q=" + typed)).contains("machine-a-sought-1").doesNotContain("machine-sought-1");
        }
        assertThat(page("/?q=sought-1&utm_source=x")).containsSubsequence("machine-sought-1", "machine-a-sought-1");
    }

    @Test
    void aMistypedAddressGetsAPageAndAProgramStillGetsJson() {
        HttpResponse<String> answer = visitor.get("/nosuch");

        assertThat(answer.statusCode()).isEqualTo(404);
        assertThat(answer.body()).contains("<html", "has no page");
        Stack.assertProblem(stack.get("/nosuch"), 404, "openapi");
    }

    @Test
    void eachMistakeOfTheAccountsFileHasALine() {
        String accounts = stack.read("simulator/accounts.yaml");
        stack.write("simulator/accounts.yaml", accounts + "\n  one: {cloud: nowhere}\n  two: {cloud: elsewhere}\n");
        try {
            soon().untilAsserted(() -> assertThat(stack.muster("accounts").out().lines())
                    .filteredOn(line -> line.contains("`cloud` must be one of"))
                    .hasSize(2));
        } finally {
            stack.write("simulator/accounts.yaml", accounts);
        }
        soon().until(() ->
                stack.get("/v1/accounts").json().at("/accounts/0/fileProblem").isNull());
    }

    private JsonNode hold() {
        return items(stack.get("/v1/holds").json().path("holds")).stream()
                .filter(hold -> hold.path("id").asText().endsWith("/probed"))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private String page(String path) {
        HttpResponse<String> answer = visitor.get(path);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    private static String entry(String keys) {
        return "{<<: {fleet: told, account: sim-openstack, image: base, size: small, network: private}, " + keys + "}";
    }

    private Program.Result apply(String keys, String... options) {
        return stack.musterApply(entry(keys), options);
    }
}
