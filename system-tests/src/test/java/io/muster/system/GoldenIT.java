package io.muster.system;

import static io.muster.system.Stack.soon;
import static io.muster.system.Stack.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.muster.simulator.maas.control.MaasAct;
import io.muster.simulator.openstack.control.OpenStackLedger;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An upgrade from each release that has a {@link GoldenSet}. If it fails, mend the code: a released set never changes. */
@OwnStack
class GoldenIT {
    /** These follow the clock, or are wording that a release may improve. */
    private static final Set<String> FREE_TO_CHANGE = Set.of("next", "summary", "advice", "why");

    @ParameterizedTest
    @MethodSource("io.muster.system.GoldenSet#all")
    void thisReleaseOpensTheDataAndCarriesOn(GoldenSet golden) throws Exception {
        Stack stack = GoldenSet.newStack();
        golden.load(stack);
        try (stack) {
            stack.up();
            Clouds clouds = new Clouds(stack);
            JsonNode answers = golden.answers(stack);

            assertAnswers(stack, answers);
            assertGaugesCountWhatStatusShows(stack);

            stack.awaitAll("unfinished", 1, "provisioned");

            stack.rebuild(Stream.of(Service.values()).map(Service::id).toArray(String[]::new));
            assertAnswers(stack, answers);

            carryOn(stack, clouds);
        }
    }

    private static void assertGaugesCountWhatStatusShows(Stack stack) {
        soon().untilAsserted(() -> {
            List<JsonNode> machines =
                    Stack.items(stack.get("/v1/machines").json().path("machines"));
            Scrape scrape = Scrape.of(stack, Service.REQUEST);
            assertThat(scrape.sum("muster_machines")).isEqualTo(machines.size());
            assertThat(machines)
                    .filteredOn(machine -> machine.hasNonNull("hold"))
                    .isNotEmpty()
                    .hasSize((int) scrape.sum("muster_held_machines"));
            assertThat(machines)
                    .filteredOn(machine -> machine.hasNonNull("error")
                            && !machine.path("hold").asText().endsWith("/paused"))
                    .hasSize((int) scrape.sum("muster_troubled_machines"));
        });
    }

    private static void carryOn(Stack stack, Clouds clouds) {
        assertThat(Stack.items(stack.get("/v1/accounts").json().path("accounts")))
                .filteredOn(account -> account.path("paused").asBoolean())
                .extracting(account -> account.path("name").asText())
                .containsExactly("sim-maas");
        assertThat(stack.call("POST", "/v1/accounts/sim-maas/resume", "").status())
                .isBetween(200, 202);

        clouds.makeRoom(0);
        clouds.maas.perform(new MaasAct.SetStatus("node20", "Ready"));
        stack.muster("retry", "waiting", "failed", "skipped").succeeded();
        soon().untilAsserted(() ->
                assertThat(texts(stack.machines("golden"), "/phase")).containsOnly("provisioned", "destroyed"));
        assertThat(clouds.openStack.ledger().servers())
                .filteredOn(server -> server.name().equals("waiting"))
                .extracting(OpenStackLedger.ServerEntry::userData)
                .containsExactly(GoldenSet.USER_DATA);
        undoAndStart(stack);
        assertThat(clouds.instances())
                .containsExactlyInAnyOrderElementsOf(
                        texts(stack.get("/v1/machines?phase=provisioned").json().path("machines"), "/instanceId"));

        destroyAll(stack, clouds);
    }

    /** The set of 0.1.0 has neither pools nor stopped machines. */
    private static void undoAndStart(Stack stack) {
        Stack.items(stack.get("/v1/pools").json().path("pools")).stream()
                .filter(pool -> pool.path("state").asText().equals("braked"))
                .forEach(pool -> stack.muster(
                                "rollout", "undo", pool.path("name").asText(), "--wait")
                        .succeeded());
        texts(stack.get("/v1/machines?phase=stopped").json().path("machines"), "/name")
                .forEach(name -> stack.muster("start", name, "--wait").succeeded());
    }

    private static void destroyAll(Stack stack, Clouds clouds) {
        List<String> forgotten =
                texts(stack.get("/v1/machines?phase=forgotten").json().path("machines"), "/name");
        for (String fleet : Set.copyOf(texts(stack.get("/v1/machines").json().path("machines"), "/fleet"))) {
            assertThat(stack.destroyFleet(fleet).status()).isEqualTo(202);
        }
        soon().untilAsserted(() -> assertThat(
                        Stack.items(stack.get("/v1/machines").json().path("machines")))
                .isNotEmpty()
                .allSatisfy(machine -> assertThat(machine.path("phase").asText())
                        .as("%s", machine)
                        .isEqualTo(forgotten.contains(machine.path("name").asText()) ? "forgotten" : "destroyed")));
        assertThat(clouds.instances()).isEmpty();
        for (JsonNode kept : stack.get("/v1/volumes").json().path("volumes")) {
            assertThat(clouds.aws.ledger().volumes())
                    .extracting("id")
                    .contains(kept.path("id").asText());
            stack.muster(
                            "volumes",
                            "destroy",
                            kept.path("machine").asText() + "/"
                                    + kept.path("name").asText(),
                            "--yes",
                            "--wait")
                    .succeeded();
        }
        clouds.assertPartsOf(0);
        stack.assertHeadcountIsTrue();
    }

    private static void assertAnswers(Stack stack, JsonNode answers) {
        answers.properties()
                .forEach(then -> assertKept(
                        then.getKey(), then.getValue(), stack.get(then.getKey()).json()));
    }

    /** Release 0.1.0 showed a successor's phase beside the end of the machine that it replaced. */
    private static boolean wasWrong(JsonNode then, String field) {
        return field.equals("phase")
                && then.path("type").asText().equals("MachineDestroyed")
                && !then.path("phase").asText().equals("destroyed");
    }

    /** A release may add fields, and must keep all that there were. */
    private static void assertKept(String where, JsonNode then, JsonNode now) {
        if (then.isObject()) {
            then.properties().stream()
                    .filter(field -> !FREE_TO_CHANGE.contains(field.getKey()) && !wasWrong(then, field.getKey()))
                    .forEach(field ->
                            assertKept(where + "." + field.getKey(), field.getValue(), now.path(field.getKey())));
        } else if (then.isArray()) {
            // A release that reads more of an instance, such as its hostname, adds what it sees to the history.
            assertThat(Stack.items(now).stream().skip(then.size()))
                    .as("what was added to %s", where)
                    .allMatch(added -> added.path("type").asText().equals("DriftObserved"));
            assertThat(now.size()).as("the length of %s, now %s", where, now).isGreaterThanOrEqualTo(then.size());
            IntStream.range(0, then.size()).forEach(i -> assertKept(where + "[" + i + "]", then.get(i), now.get(i)));
        } else if (where.matches(".*\\.machines\\[\\d+]\\.version")) {
            assertThat(now.asLong()).as(where).isGreaterThanOrEqualTo(then.asLong());
        } else {
            assertThat(now.toString()).as(where).isEqualTo(then.toString());
        }
    }
}
